import { useAction } from "../../api/hooks";
import type { Pulse } from "../../api/types.gen";
import { count } from "../../format";
import { useNavigate } from "../../shell/navigation";
import { states } from "../../shell/states";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copy";
import { ErrorNote, Notice, Prose } from "../../ui/Notice";

export function StateCard({ pulse }: { pulse: Pulse }) {
  const navigate = useNavigate();
  const set = useAction("SetSwitches");
  const { tone, icon: Icon, meaning } = states[pulse.state];
  const { serve } = pulse.switches;
  return (
    <section className="card padded stack" aria-label="State">
      <div className="state">
        <span className={`tile ${tone}`}>
          <Icon />
        </span>
        <div className="grow">
          <h2>{pulse.summary}</h2>
          <p className="muted">
            {pulse.state === "needsAttention" && pulse.attention === 0
              ? "A check failed. Health, below, says how to mend it."
              : meaning}
          </p>
        </div>
        <div className="actions">
          {pulse.attention > 0 ? (
            <Button tone="primary" onClick={() => navigate("Activity")}>
              Review
            </Button>
          ) : (
            pulse.sessions > 0 && <Button onClick={() => navigate("Activity")}>Watch {count(pulse.sessions, "session")}</Button>
          )}
          <Button tone={serve ? "plain" : "primary"} busy={set.isPending} onClick={() => set.mutate({ serve: !serve })}>
            {serve ? "Pause" : "Resume"}
          </Button>
        </div>
      </div>
      <ErrorNote error={set.error} />
      {pulse.mcpUrl && (
        <div className="field">
          <p className="hint">MCP endpoint, for agents that hold a token</p>
          <Copyable label="MCP URL" text={pulse.mcpUrl} />
        </div>
      )}
      {serve && pulse.noUrl && (
        <Notice tone="warn" title="Agents can’t connect by URL">
          <Prose text={pulse.noUrl} />
        </Notice>
      )}
    </section>
  );
}
