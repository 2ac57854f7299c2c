import { Eye, FlaskConical } from "lucide-react";
import { useAction, useRead } from "../../api/hooks";
import type { VisionConnection, VisionStatus, VisionTestResult } from "../../api/types.gen";
import { duration } from "../../format";
import { Button } from "../../ui/Button";
import { Facts, Section } from "../../ui/Layout";
import { Badge, ErrorNote, Notice, Prose } from "../../ui/Notice";
import { Empty } from "../../ui/States";
import { keyNameOf } from "./connection";

export function Model({ status, onConnect }: { status: VisionStatus; onConnect: () => void }) {
  const { connection, nodes } = status;
  return (
    <Section title="Model" hint={nodes.length > 0 && `Sessions may also name a node from config.toml: ${nodes.join(", ")}.`}>
      {connection ? (
        <Connected key={JSON.stringify(connection)} status={status} connection={connection} onChange={onConnect} />
      ) : (
        <Empty
          icon={Eye}
          title="No model is connected"
          action={
            <Button tone="primary" onClick={onConnect}>
              Connect a model
            </Button>
          }
        >
          bobby works without one. Use a hosted provider, a model on this computer, or a coding agent that you are already signed
          in to.
        </Empty>
      )}
    </Section>
  );
}

function Connected({
  status,
  connection,
  onChange,
}: {
  status: VisionStatus;
  connection: VisionConnection;
  onChange: () => void;
}) {
  const test = useAction("VisionTest");
  const disconnect = useAction("VisionDisconnect");
  const keyName = keyNameOf(connection);
  const removeKey = useAction("SecretRemove");
  const keyIsStored = useRead("SecretList", {}).data?.secrets.some(({ name, origin }) => name === keyName && !origin);
  const key = keyName && (
    <span className="row-title">
      <code>{keyName}</code>
      <Badge tone={status.keyPresent ? "good" : "warn"}>{status.keyPresent ? "Key set" : "Key missing"}</Badge>
    </span>
  );
  return (
    <div className="card padded stack">
      <Facts
        facts={{
          Provider: status.presets.find(({ name }) => name === connection.provider)?.title ?? connection.provider,
          Model: connection.model,
          Address: connection.baseUrl ?? connection.endpointUrl,
          Command: connection.command && <code>{[connection.command, ...(connection.args ?? [])].join(" ")}</code>,
          Key: key,
        }}
      />
      <div className="actions">
        <Button
          tone="primary"
          icon={FlaskConical}
          busy={test.isPending}
          title="Send a sample picture, not one of your pages"
          onClick={() => test.mutate({})}
        >
          Test
        </Button>
        <Button onClick={onChange}>Change</Button>
        {keyName && keyIsStored && (
          <Button tone="quiet" busy={removeKey.isPending} onClick={() => removeKey.mutate({ name: keyName })}>
            Remove key
          </Button>
        )}
        <Button tone="quiet" busy={disconnect.isPending} onClick={() => disconnect.mutate({})}>
          Disconnect
        </Button>
      </div>
      <ErrorNote error={test.error ?? disconnect.error ?? removeKey.error} />
      {test.data && <TestResult result={test.data} />}
    </div>
  );
}

function TestResult({ result }: { result: VisionTestResult }) {
  const sample = (
    <img className="card" src={`data:image/png;base64,${result.picturePng}`} alt="The sample picture that was sent" width={180} />
  );
  return (
    <Notice
      tone={result.ok ? "good" : "bad"}
      title={result.ok ? `The model answered correctly in ${duration(result.elapsedMs)}` : "The test failed"}
      actions={sample}
    >
      <Prose text={result.message} /> {result.repair && <Prose text={result.repair} />}
    </Notice>
  );
}
