import { useRead } from "../../api/hooks";
import { count } from "../../format";
import { Notice } from "../../ui/Notice";

/** Warns that forgetting a site, or every site, takes from its unconfirmed submits what the owner needs to settle them. */
export function OpenQuestions({ site }: { site: string | undefined }) {
  const attention = useRead("Activity", {}).data?.attention ?? [];
  const open = attention.filter((item) => item.kind === "needsReconciliation" && item.site && (!site || item.site === site));
  return (
    open.length > 0 && (
      <Notice tone="warn" title={`${count(open.length, "submit is", "submits are")} still unconfirmed`}>
        Answer on the Activity screen first. Afterwards bobby still holds back a repeat, but can no longer say which site or
        button it was.
      </Notice>
    )
  );
}
