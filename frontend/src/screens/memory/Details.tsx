import { MousePointerClick, Trash2 } from "lucide-react";
import type { IntentRecord } from "../../api/types.gen";
import { day, shortAddress, words } from "../../format";
import { Button } from "../../ui/Button";
import { Facts } from "../../ui/Layout";
import { Notice, Prose } from "../../ui/Notice";
import { Empty } from "../../ui/States";
import type { TreeNode } from "./tree";

/** All that is stored about the selected node. */
export function Details({ node, onForget }: { node: TreeNode | undefined; onForget: (node: TreeNode) => void }) {
  if (!node) {
    return (
      <section className="details" aria-label="Details">
        <Empty icon={MousePointerClick} title="Nothing selected">
          Pick a site, page or control to see what is stored, or to forget it.
        </Empty>
      </section>
    );
  }
  return (
    <section className="details stack" aria-label="Details">
      <div>
        <p className="hint actions">
          <span className={`dot ${node.kind}`} />
          {words(node.kind)}
        </p>
        <h2>{node.label}</h2>
      </div>
      <Facts facts={factsOf(node)} />
      {node.kind === "site" && node.site.problem && <Notice tone="warn" title={<Prose text={node.site.problem} />} />}
      {node.kind === "control" && node.control.intents.map((record) => <Counts key={record.intent} record={record} />)}
      {node.kind !== "form" && (
        <Button icon={Trash2} onClick={() => onForget(node)}>
          Forget this {node.kind}
        </Button>
      )}
    </section>
  );
}

function factsOf(node: TreeNode): Record<string, string | undefined> {
  const [address = "", pattern] = node.path;
  const [Site, Controls] = [shortAddress(address), node.size.toLocaleString()];
  switch (node.kind) {
    case "site": {
      const { pages, lastVerifiedDay } = node.site;
      return {
        Pages: pages.toLocaleString(),
        Controls,
        "Last verified": lastVerifiedDay && day(lastVerifiedDay),
        Challenge: node.challenge && words(node.challenge),
      };
    }
    case "page":
      return { Site, Controls };
    case "control":
      return { Role: node.control.role, Kind: node.control.kind && words(node.control.kind), Site, Page: pattern };
    default:
      return { Site, Page: pattern, Controls };
  }
}

function Counts({ record }: { record: IntentRecord }) {
  return (
    <div className="counts">
      <h3>{words(record.intent)}</h3>
      <Facts
        facts={{
          Successes: record.successes.toLocaleString(),
          Failures: record.failures.toLocaleString(),
          "Last verified": record.lastVerifiedDay ? day(record.lastVerifiedDay) : "Never",
          Source: words(record.source),
        }}
      />
    </div>
  );
}
