import { ListChecks } from "lucide-react";
import { useState } from "react";
import type { Event, Status, Target } from "../../api/types.gen";
import { duration, moment, shortAddress, targetName } from "../../format";
import { Segments } from "../../ui/Fields";
import { Section } from "../../ui/Layout";
import { Badge, Prose } from "../../ui/Notice";
import { Empty } from "../../ui/States";
import { outcomes, paths, toolLabel } from "./labels";

type Command = Event & { status: Status };

const filters = [
  { value: "all", label: "All" },
  { value: "problems", label: "Problems" },
] as const;

const controlsShown = 3;

export function Commands({ events }: { events: Event[] }) {
  const [filter, setFilter] = useState<"all" | "problems">("all");
  const commands = events
    .filter((event): event is Command => event.kind === "command" && (filter === "all" || event.status !== "completed"))
    .reverse();
  return (
    <Section title="Commands" actions={<Segments label="Show" options={filters} value={filter} onChange={setFilter} />}>
      {commands.length === 0 ? (
        <Empty icon={ListChecks} title={filter === "all" ? "No commands yet" : "No recent problems"}>
          Each step that an agent takes is listed here, with the control that bobby chose and how it ended.
        </Empty>
      ) : (
        <div className="card">
          <table className="table commands">
            <thead>
              <tr>
                <th>When</th>
                <th>Command</th>
                <th>Control</th>
                <th className="number">Took</th>
                <th>Outcome</th>
              </tr>
            </thead>
            <tbody>
              {commands.map((command) => (
                <CommandRow key={command.cursor} command={command} />
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Section>
  );
}

function CommandRow({ command }: { command: Command }) {
  const { tone, label } = outcomes[command.status];
  return (
    <tr className={command.status === "needsReconciliation" ? "unconfirmed" : undefined}>
      <td>
        <time dateTime={command.at}>{moment(command.at)}</time>
        <p className="hint clip">{command.principal}</p>
      </td>
      <td>
        <span className="strong">{toolLabel(command.tool)}</span> {command.purpose}
        <p className="hint">{command.site && shortAddress(command.site)}</p>
        {command.error && (
          <p className={`hint cause ${tone}`}>
            <Prose text={command.error.message} />
          </p>
        )}
      </td>
      <td>
        <ChosenControls command={command} />
      </td>
      <td className="number muted">{duration(command.durationMs ?? 0)}</td>
      <td>
        <Badge tone={tone}>{label}</Badge>
      </td>
    </tr>
  );
}

function ChosenControls({ command }: { command: Command }) {
  const targets: Target[] = [];
  const ways = new Set<string>();
  for (const item of command.evidence ?? []) {
    if (item.kind !== "resolution" || !item.target) continue;
    targets.push(item.target);
    ways.add(paths[item.resolutionPath]);
  }
  const names = targets.map(targetName);
  return (
    <>
      <p title={names.join("\n")}>
        {names.slice(0, controlsShown).join(", ")}
        {names.length > controlsShown && ` and ${(names.length - controlsShown).toString()} more`}
      </p>
      <p className="hint">{[targets.length === 1 && targets[0]?.role, ...ways].filter(Boolean).join(" · ")}</p>
    </>
  );
}
