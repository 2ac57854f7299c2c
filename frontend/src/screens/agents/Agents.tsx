import { useState } from "react";
import { Segments } from "../../ui/Fields";
import { Screen } from "../../ui/Layout";
import { Access } from "./Access";
import { Apps } from "./Apps";
import { Limits } from "./Limits";
import { Secrets } from "./Secrets";

const parts = { Apps, "Tokens and access": Access, "Sites and files": Limits, Secrets };
type PartName = keyof typeof parts;
const options = (Object.keys(parts) as PartName[]).map((name) => ({ value: name, label: name }));

export function Agents() {
  const [part, setPart] = useState<PartName>("Apps");
  const Part = parts[part];
  return (
    <Screen title="Agents" hint="Connect agents, and decide what they may do.">
      <Segments label="Part" options={options} value={part} onChange={setPart} />
      <Part />
    </Screen>
  );
}
