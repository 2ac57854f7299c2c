import { Autocomplete, Button, Checkbox, Dialog, DialogContent, DialogTitle, FormControl, FormControlLabel, FormLabel, InputLabel, MenuItem, Radio, RadioGroup, Select, Switch, TextField } from "@mui/material";
import { useState } from "react";
import { countries, mount, useModel } from "./shared.jsx";

function Form() {
  const [model, set] = useModel({ name: "Old", plan: "", days: ["Mon"], country: null, tags: ["Chad"], terms: false, alerts: false, speed: "slow", note: "" });
  const [open, setOpen] = useState(false);
  const menu = (label, key, options) => (
    <FormControl fullWidth margin="normal">
      <InputLabel id={key}>{label}</InputLabel>
      <Select labelId={key} label={label} multiple={Array.isArray(model[key])} value={model[key]} onChange={(event) => set(key, event.target.value)}>
        {options.map((option) => <MenuItem key={option} value={option}>{option}</MenuItem>)}
      </Select>
    </FormControl>
  );
  return (
    <>
      <TextField label="Display name" value={model.name} onChange={(event) => set("name", event.target.value)} />
      {menu("Plan", "plan", ["Basic", "Basic Plus", "Team"])}
      {menu("Delivery days", "days", ["Mon", "Tue", "Wed"])}
      <Autocomplete options={countries} value={model.country} onChange={(_, value) => set("country", value)} renderInput={(field) => <TextField {...field} label="Country" />} />
      <Autocomplete multiple options={countries} value={model.tags} onChange={(_, value) => set("tags", value)} renderInput={(field) => <TextField {...field} label="Markets" margin="normal" />} />
      <FormControlLabel label="Accept the terms" control={<Checkbox checked={model.terms} onChange={(_, on) => set("terms", on)} />} />
      <FormControlLabel label="Alerts" control={<Switch checked={model.alerts} onChange={(_, on) => set("alerts", on)} />} />
      <FormLabel id="speed">Speed</FormLabel>
      <RadioGroup aria-labelledby="speed" value={model.speed} onChange={(_, value) => set("speed", value)}>
        <FormControlLabel value="slow" label="Standard" control={<Radio />} />
        <FormControlLabel value="fast" label="Express" control={<Radio />} />
      </RadioGroup>
      <Button onClick={() => setOpen(true)}>Add a note</Button>
      <Dialog open={open}>
        <DialogTitle>New note</DialogTitle>
        <DialogContent>
          <TextField label="Note" multiline value={model.note} onChange={(event) => set("note", event.target.value)} />
          <Button onClick={() => setOpen(false)}>Close</Button>
        </DialogContent>
      </Dialog>
    </>
  );
}

mount(<Form />);
