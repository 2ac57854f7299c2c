import { MessageCircleQuestionMark, X } from "lucide-react";
import { useState } from "react";
import { useAction } from "../../api/hooks";
import type { QueryResult } from "../../api/types.gen";
import { count, shortAddress, targetName } from "../../format";
import { Button, IconButton } from "../../ui/Button";
import { TextBox } from "../../ui/Fields";
import { ErrorNote, Notice } from "../../ui/Notice";
import type { Path } from "./tree";

interface AskProps {
  profile: string;
  /** The site of whatever is selected. */
  site: string | undefined;
  onFound: (path: Path) => void;
}

/** Asks memory what an agent would ask it. */
export function Ask({ profile, site, onFound }: AskProps) {
  const [description, setDescription] = useState("");
  const ask = useAction("ContextQuery");
  const reveal = ({ hit, site = "", pattern = "", form = "", control = "" }: QueryResult) =>
    hit && onFound([site, pattern, form, control]);
  const askAbout = (site: string | undefined, description: string) =>
    ask.mutate({ profile, site, description }, { onSuccess: reveal });
  return (
    <>
      <ErrorNote error={ask.error} />
      {ask.data && (
        <Reply
          result={ask.data}
          asked={ask.variables.site}
          onSite={(site) => askAbout(site, ask.variables.description)}
          onDismiss={ask.reset}
        />
      )}
      <form
        className="actions"
        onSubmit={(event) => {
          event.preventDefault();
          askAbout(site, description);
        }}
      >
        <TextBox
          required
          label="Ask memory"
          placeholder={`Ask about ${site ? shortAddress(site) : "a site"}, as an agent would: Where is the checkout button?`}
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

const sitesOffered = 8;

interface ReplyProps {
  result: QueryResult;
  asked: string | undefined;
  onSite: (site: string) => void;
  onDismiss: () => void;
}

function Reply({ result, asked, onSite, onDismiss }: ReplyProps) {
  const dismiss = <IconButton label="Dismiss the answer" icon={X} onClick={onDismiss} />;
  const { hit, target, site = "", sites, pattern, confidence = 0, source } = result;
  if (sites) {
    return (
      <Notice tone="neutral" title="Which site do you mean?" actions={dismiss}>
        <p>An agent asks about the site that it is on. Something like that is remembered on {count(sites.length, "site")}.</p>
        <div className="actions site-choices">
          {sites.slice(0, sitesOffered).map((site) => (
            <Button key={site} onClick={() => onSite(site)}>
              Ask about {shortAddress(site)}
            </Button>
          ))}
          {sites.length > sitesOffered && <span className="hint">For another, select it above and ask again.</span>}
        </div>
      </Notice>
    );
  }
  if (!hit || !target) {
    return (
      <Notice tone="neutral" title="Memory has no sure answer" actions={dismiss}>
        Nothing {asked && `on ${shortAddress(asked)} `}matches well, or several controls match equally. An agent would look at the
        live page instead.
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
