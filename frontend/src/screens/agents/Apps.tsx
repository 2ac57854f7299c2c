import { Blocks } from "lucide-react";
import { useAction, useRead } from "../../api/hooks";
import type { Host, HostChange } from "../../api/types.gen";
import { Button } from "../../ui/Button";
import { Copyable } from "../../ui/Copy";
import { ResultDialog } from "../../ui/Dialog";
import { Row, Rows, Section } from "../../ui/Layout";
import { Badge, ErrorNote, Notice, Prose } from "../../ui/Notice";
import { Loaded } from "../../ui/States";

export function Apps() {
  const list = useRead("HostList", {}, { live: false });
  return (
    <Loaded read={list}>
      {({ hosts, snippet }) => (
        <>
          <Section
            title="Connect an app"
            hint="bobby adds itself to the app’s settings, keeps the rest as it is, and makes a backup."
          >
            <Rows>
              {hosts
                .toSorted((a, b) => Number(b.detected) - Number(a.detected))
                .map((host) => (
                  <HostRow key={host.id} host={host} />
                ))}
            </Rows>
          </Section>
          <Section title="Any other MCP app" hint="Paste this into its MCP settings. It needs no token.">
            <Copyable label="MCP snippet" text={snippet.trimEnd()} />
          </Section>
        </>
      )}
    </Loaded>
  );
}

function HostRow({ host }: { host: Host }) {
  const install = useAction("Install");
  const verb = host.installed ? "Disconnect" : "Connect";
  return (
    <Row
      lead={
        <span className={host.installed ? "tile good" : "tile"}>
          <Blocks />
        </span>
      }
      title={host.title}
      badges={
        host.installed ? <Badge tone="good">Connected</Badge> : host.detected && <Badge tone="info">On this computer</Badge>
      }
      actions={
        <>
          <Button
            aria-label={`${verb} ${host.title}`}
            busy={install.isPending}
            onClick={() => install.mutate({ host: host.id, remove: host.installed })}
          >
            {verb}
          </Button>
          {install.data && <Change change={install.data} removed={install.variables.remove ?? false} onClose={install.reset} />}
        </>
      }
    >
      <span className="hint">{host.path}</span>
      <ErrorNote error={install.error} />
    </Row>
  );
}

function Change({ change, removed, onClose }: { change: HostChange; removed: boolean; onClose: () => void }) {
  if (change.problem) {
    return (
      <ResultDialog title={`${change.title} needs a change by hand`} onClose={onClose}>
        <Notice tone="warn" title={<Prose text={change.problem} />}>
          bobby left <code>{change.path}</code> alone. {removed ? "Take this entry out of it" : "Add this entry to it"}:
        </Notice>
        <Copyable label="entry" text={change.snippet.trimEnd()} />
      </ResultDialog>
    );
  }
  return (
    <ResultDialog title={`${change.title} is ${removed ? "disconnected" : "connected"}`} onClose={onClose}>
      <p>Restart {change.title} so that it sees the change.</p>
      {change.backup && (
        <p className="hint">
          Its old settings are in <code>{change.backup}</code>
        </p>
      )}
    </ResultDialog>
  );
}
