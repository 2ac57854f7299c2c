import { useAction } from "../../api/hooks";
import type { Attention, AttentionKind, Verdict } from "../../api/types.gen";
import { moment, shortAddress } from "../../format";
import { Button } from "../../ui/Button";
import { ErrorNote, Notice, Prose } from "../../ui/Notice";

interface Question {
  title: string;
  advice?: string;
  answers: { label: string; verdict?: Verdict }[];
}

const questions: Record<AttentionKind, Question> = {
  needsReconciliation: {
    title: "Did this go through?",
    advice: "Until then, bobby holds back a repeat.",
    answers: [
      { label: "It went through", verdict: "tookEffect" },
      { label: "It did not", verdict: "noEffect" },
    ],
  },
  challenge: { title: "A site wants a person", answers: [{ label: "Dismiss" }] },
  journalDamaged: { title: "The record of past submits is damaged", answers: [{ label: "Dismiss" }] },
};

export function AttentionNotice({ item }: { item: Attention }) {
  const resolve = useAction("ResolveAttention");
  const { title, advice, answers } = questions[item.kind];
  const buttons = answers.map(({ label, verdict }) => (
    <Button key={label} busy={resolve.isPending} onClick={() => resolve.mutate({ id: item.id, verdict })}>
      {label}
    </Button>
  ));
  return (
    <>
      <Notice tone="warn" title={title} actions={buttons}>
        <p>
          <Prose text={item.message} /> {advice}
        </p>
        <p className="hint">
          {[item.principal, item.site && shortAddress(item.site), moment(item.at)].filter(Boolean).join(" · ")}
        </p>
      </Notice>
      <ErrorNote error={resolve.error} />
    </>
  );
}
