import type { HistoryControl, HistoryRow } from "../../api/types.gen";
import { count, date, duration, shortAddress, timeOfDay, words } from "../../format";
import { Button } from "../../ui/Button";
import { Badge, Prose } from "../../ui/Notice";
import { outcomeOf, paths, toolLabel } from "./labels";

const controlsShown = 3;

type OnSession = ((sessionId: string) => void) | undefined;

/** Rows, newest first, under a heading for each session and day. */
export function HistoryTable({ rows, onSession }: { rows: HistoryRow[]; onSession: OnSession }) {
  const groups = new Map<string, [HistoryRow, ...HistoryRow[]]>();
  for (const row of rows) {
    const key = `${date(row.time)} ${row.sessionId ?? row.agent}`;
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return (
    <div className="card history">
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
        {[...groups].map(([key, group]) => (
          <tbody key={key}>
            <SessionHeading newest={group[0]} commands={group.length} onSession={onSession} />
            {group.map((row) => (
              <CommandRow key={row.id} row={row} />
            ))}
          </tbody>
        ))}
      </table>
    </div>
  );
}

function SessionHeading({ newest, commands, onSession }: { newest: HistoryRow; commands: number; onSession: OnSession }) {
  const { agent, sessionId, profile, time } = newest;
  return (
    <tr className="session-heading">
      <th colSpan={5} scope="rowgroup">
        <div className="actions">
          <span className="strong clip">{agent}</span>
          <span className="hint grow">
            {[date(time), sessionId ? profile : "outside any session", count(commands, "command")].filter(Boolean).join(" · ")}
          </span>
          {sessionId && onSession && (
            <Button tone="quiet" aria-label={`Only this session of ${agent}`} onClick={() => onSession(sessionId)}>
              Only this session
            </Button>
          )}
        </div>
      </th>
    </tr>
  );
}

function CommandRow({ row }: { row: HistoryRow }) {
  const { tone, label } = outcomeOf(row);
  const cause = row.message ?? (row.code && words(row.code));
  return (
    <tr className={tone === "warn" ? "unconfirmed" : undefined}>
      <td>
        <time dateTime={row.time}>{timeOfDay(row.time)}</time>
      </td>
      <td>
        <span className="strong">{toolLabel(row.tool)}</span> {row.purpose}
        <p className="hint">{[shortAddress(row.site), row.replayed && "a repeat, not run again"].filter(Boolean).join(" · ")}</p>
        {cause && (
          <p className={`hint cause ${row.verdict ? "neutral" : tone}`}>
            <Prose text={cause} />
          </p>
        )}
      </td>
      <td>
        <ChosenControls controls={row.controls ?? []} />
      </td>
      <td className="number muted">{duration(row.durationMs)}</td>
      <td>
        <Badge tone={tone}>{label}</Badge>
      </td>
    </tr>
  );
}

function ChosenControls({ controls }: { controls: HistoryControl[] }) {
  const names = controls.map(({ name }) => name ?? "Unnamed");
  const ways = new Set(controls.map(({ resolutionPath }) => paths[resolutionPath]));
  return (
    <>
      <p title={names.join("\n")}>
        {names.slice(0, controlsShown).join(", ")}
        {names.length > controlsShown && ` and ${(names.length - controlsShown).toString()} more`}
      </p>
      <p className="hint">{[controls.length === 1 && controls[0]?.role, ...ways].filter(Boolean).join(" · ")}</p>
    </>
  );
}
