import { MessageCircleQuestionMark, X } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { QueryResult } from "../../api/types.gen";
import { shortAddress, targetName } from "../../format";
import { Button, IconButton } from "../../ui/Button";
import { TextBox } from "../../ui/Fields";
import { ErrorNote, Notice } from "../../ui/Notice";
import type { Path } from "./tree";

interface AskProps {
  profile: string;
  /** The site to ask about; all of them when undefined. */
  site: string | undefined;
  onFound: (path: Path) => void;
}

/** Asks memory what an agent would ask it. */
export function Ask({ profile, site, onFound }: AskProps) {
  const [description, setDescription] = useState("");
  const ask = useAction("ContextQuery");
  const reveal = ({ hit, site = "", pattern = "", form = "", control = "" }: QueryResult) =>
    hit && onFound([site, pattern, form, control]);
  return (
    <>
      <ErrorNote error={ask.error} />
      {ask.data && <Reply result={ask.data} onDismiss={ask.reset} />}
      <form
        className="actions"
        onSubmit={(event) => {
          event.preventDefault();
          ask.mutate({ profile, site, description }, { onSuccess: reveal });
        }}
      >
        <TextBox
          required
          label="Ask memory"
          placeholder={`Ask about ${site ? shortAddress(site) : "any site"}, as an agent would: Where is the checkout button?`}
          value={description}
          onChange={setDescription}
        />
        <Button type="submit" icon={MessageCircleQuestionMark} busy={ask.isPending}>
          Ask
        </Button>
      </form>
    </>
  );
}

function Reply({ result, onDismiss }: { result: QueryResult; onDismiss: () => void }) {
  const dismiss = <IconButton label="Dismiss the answer" icon={X} onClick={onDismiss} />;
  const { hit, target, site = "", pattern, confidence = 0, source } = result;
  if (!hit || !target) {
    return (
      <Notice tone="neutral" title="Memory has no sure answer" actions={dismiss}>
        Nothing matches well, or several controls match equally. An agent would look at the live page instead.
      </Notice>
    );
  }
  return (
    <Notice tone="good" title={`The ${target.role ?? "control"} “${targetName(target)}”`} actions={dismiss}>
      {shortAddress(site)}
      {pattern} · {Math.round(confidence * 100)}% sure · {source}
    </Notice>
  );
}
