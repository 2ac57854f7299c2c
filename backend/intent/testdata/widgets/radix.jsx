import * as Checkbox from "@radix-ui/react-checkbox";
import * as RadioGroup from "@radix-ui/react-radio-group";
import * as Select from "@radix-ui/react-select";
import * as Switch from "@radix-ui/react-switch";
import { countries, mount, useModel } from "./shared.jsx";

const box = { width: 24, height: 24 };

function Form() {
  const [model, set] = useModel({ country: "", terms: false, alerts: false, speed: "slow" });
  return (
    <form>
      <label htmlFor="country">Country</label>
      <Select.Root name="country" value={model.country} onValueChange={(value) => set("country", value)}>
        <Select.Trigger id="country"><Select.Value placeholder="Choose" /></Select.Trigger>
        <Select.Portal>
          <Select.Content style={{ background: "white" }}>
            <Select.Viewport>
              {countries.map((name) => <Select.Item key={name} value={name}><Select.ItemText>{name}</Select.ItemText></Select.Item>)}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <p><Checkbox.Root id="terms" style={box} checked={model.terms} onCheckedChange={(on) => set("terms", on)} /><label htmlFor="terms">Accept the terms</label></p>
      <p><Switch.Root id="alerts" style={box} checked={model.alerts} onCheckedChange={(on) => set("alerts", on)} /><label htmlFor="alerts">Alerts</label></p>
      <RadioGroup.Root aria-label="Speed" value={model.speed} onValueChange={(value) => set("speed", value)}>
        <RadioGroup.Item id="slow" value="slow" style={box} /><label htmlFor="slow">Standard</label>
        <RadioGroup.Item id="fast" value="fast" style={box} /><label htmlFor="fast">Express</label>
      </RadioGroup.Root>
    </form>
  );
}

mount(<Form />);
