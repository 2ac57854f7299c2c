import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import theme from "@shoelace-style/shoelace/dist/themes/light.styles.js";

document.body.innerHTML = `<style>${theme.cssText}</style><form>
  <sl-input name="name" label="Display name"></sl-input>
  <sl-select name="plan" label="Plan"><sl-option value="basic">Basic</sl-option><sl-option value="team">Team</sl-option></sl-select>
  <sl-checkbox name="terms">Accept the terms</sl-checkbox>
  <sl-switch name="alerts">Alerts</sl-switch>
  <sl-radio-group name="speed" label="Speed" value="slow"><sl-radio value="slow">Standard</sl-radio><sl-radio value="fast">Express</sl-radio></sl-radio-group>
  <sl-button type="submit">Save</sl-button></form>`;

document.forms[0].addEventListener("submit", (event) => {
  event.preventDefault();
  window.model = Object.fromEntries(new FormData(event.target));
  document.body.append("Stored");
});
