import { useAction, useRead } from "../../api/hooks";
import { date } from "../../format";
import { Row, Rows, Section } from "../../ui/Layout";
import { ErrorNote } from "../../ui/Notice";
import { AnswerButton } from "./AnswerButton";

export function AlwaysAllowed() {
  const always = useRead("ApprovalList", {}).data?.always ?? [];
  const revoke = useAction("ApprovalRevoke");
  if (always.length === 0) return null;
  return (
    <Section title="Always allowed" hint="Any agent may use these controls without asking, whatever the form holds.">
      <Rows>
        {always.map(({ id, action, control, page, at }) => (
          <Row
            key={id}
            title={`${action} “${control}”`}
            actions={
              <AnswerButton aria-label={`Take back ${control}`} busy={revoke.isPending} onClick={() => revoke.mutate({ id })}>
                Take back
              </AnswerButton>
            }
          >
            {page} · since {date(at)}
          </Row>
        ))}
      </Rows>
      <ErrorNote error={revoke.error} />
    </Section>
  );
}
