import { ShieldQuestion } from "lucide-react";
import { useId, useState } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Approval, Decision } from "../../api/types.gen";
import { moment } from "../../format";
import { TextBox } from "../../ui/Fields";
import { Facts } from "../../ui/Layout";
import { ErrorNote } from "../../ui/Notice";
import { AnswerButton } from "./AnswerButton";
import "./owner.css";

const longestNote = 500;

/** The request with an id, for as long as it waits. */
export function ApprovalCard({ id }: { id: string }) {
  const request = useRead("ApprovalList", {}).data?.waiting.find((each) => each.id === id);
  return request && <Card request={request} />;
}

function Card({ request }: { request: Approval }) {
  const [note, setNote] = useState("");
  const answer = useAction("ApprovalAnswer");
  const titleId = useId();
  const { id, agent, action, control, detail, host, values } = request;
  const path = request.url.replace(/^https?:\/\/[^/]*/, "");
  const button = (decision: Decision, label: string, tone: "primary" | "plain" = "plain") => (
    <AnswerButton tone={tone} busy={answer.isPending} onClick={() => answer.mutate({ id, decision, note: decision === "deny" ? note.trim() : "" })}>
      {label}
    </AnswerButton>
  );
  return (
    <article className="card padded stack approval" aria-labelledby={titleId}>
      <header className="approval-title">
        <span className="tile warn">
          <ShieldQuestion />
        </span>
        <div className="grow">
          <h2 id={titleId}>
            {agent} wants to {action.charAt(0).toLowerCase() + action.slice(1)} “<bdi>{control}</bdi>” on {host}
          </h2>
          <p className="hint">Nothing has been sent. The request ends at {moment(request.expiresAt)}, or when the form changes.</p>
          {request.sendsAtOnce && <p className="strong">If you allow this, the page sends it at once, with no button pressed.</p>}
        </div>
      </header>
      <div className="approval-body">
        <OutlinedPicture request={request} />
        <div className="stack">
          <Facts facts={{ To: detail, "In the row": request.row, Page: path, "Sent to": request.sendsTo, "The agent says": request.purpose }} />
          {values.length > 0 && (
            <section className="approval-values" aria-label={`The form’s values, for request ${id}`} tabIndex={0}>
              <dl className="facts">
                {values.map(({ label, value, masked }, index) => (
                  <div key={index}>
                    <dt>{label || "Unnamed field"}</dt>
                    <dd className={masked ? "muted" : "strong"}>{masked ? "•••••• hidden" : value}</dd>
                  </div>
                ))}
              </dl>
            </section>
          )}
        </div>
      </div>
      <ErrorNote error={answer.error} />
      <div className="actions approval-answers">
        {button("allow", "Allow", "primary")}
        {button("always", "Always for this control")}
        <TextBox label="A word to the agent, if you deny" placeholder="A word to the agent, if you deny" maxLength={longestNote} value={note} onChange={setNote} />
        {button("deny", "Deny")}
      </div>
    </article>
  );
}

function OutlinedPicture({ request: { id, control } }: { request: Approval }) {
  const picture = useRead("ApprovalPicture", { id }, { live: false }).data;
  const percent = (fraction: number) => `${(fraction * 100).toString()}%`;
  return (
    <div className="approval-picture">
      {picture?.png && (
        <div className="outlined">
          <img src={`data:image/png;base64,${picture.png}`} alt={`The page, with “${control}” outlined`} />
          <span
            className="outline"
            style={{ left: percent(picture.outline.left), top: percent(picture.outline.top), width: percent(picture.outline.width), height: percent(picture.outline.height) }}
          />
        </div>
      )}
      {picture && !picture.png && <p className="hint">No picture of the page could be taken.</p>}
    </div>
  );
}
