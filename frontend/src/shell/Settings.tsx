import { Power } from "lucide-react";
import { useState } from "react";
import { useAction, useRead } from "../api/hooks";
import type { Settings as RuntimeSettings, SettingsChange } from "../api/types.gen";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Segments, Switch, TextBox } from "../ui/Fields";
import { Row, Rows } from "../ui/Layout";
import { ErrorNote } from "../ui/Notice";
import { Loaded } from "../ui/States";

const themes = [
  { value: "system", label: "System" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
] as const;

export function Settings({ onClose }: { onClose: () => void }) {
  const settings = useRead("Settings", {});
  const quit = useAction("Quit");
  return (
    <Dialog title="Settings" onClose={onClose}>
      <div className="stack">
        <AppPreferences />
        <Loaded read={settings}>{(loaded) => <BrowserSettings settings={loaded} />}</Loaded>
        <div className="actions">
          <p className="hint grow">Quitting lets running commands end, then closes bobby’s browsers.</p>
          <Button icon={Power} busy={quit.isPending || quit.isSuccess} onClick={() => quit.mutate({})}>
            Quit bobby
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function AppPreferences() {
  const preferences = useRead("Preferences", {});
  const save = useAction("PreferencesSave");
  return (
    <Loaded read={preferences}>
      {({ theme, startAtLogin }) => (
        <>
          <Rows>
            <Row
              title="Appearance"
              actions={
                <Segments label="Appearance" options={themes} value={theme} onChange={(theme) => save.mutate({ theme })} />
              }
            />
            <Row
              title="Start at login"
              actions={
                <Switch label="Start at login" value={startAtLogin} onChange={(startAtLogin) => save.mutate({ startAtLogin })} />
              }
            >
              bobby waits in the tray until an agent needs it.
            </Row>
          </Rows>
          <ErrorNote error={save.error} />
        </>
      )}
    </Loaded>
  );
}

function BrowserSettings({ settings }: { settings: RuntimeSettings }) {
  const save = useAction("SettingsSave");
  const saveNumber = (key: keyof SettingsChange) => (value: number) => save.mutate({ [key]: value });
  return (
    <>
      <Rows>
        <Row
          title="Show browser windows"
          actions={
            <Switch
              label="Show browser windows"
              value={!settings.headless}
              onChange={(shown) => save.mutate({ headless: !shown })}
            />
          }
        >
          Applies from the next time a browser starts.
        </Row>
        <Row title="Port" actions={<NumberSetting label="Port" value={settings.port} onSave={saveNumber("port")} />}>
          For agents that connect by URL. 0 picks a free one.
        </Row>
        <Row
          title="Days to remember"
          actions={<NumberSetting label="Days to remember" value={settings.ttlDays} onSave={saveNumber("ttlDays")} />}
        >
          Controls unused for longer are forgotten.
        </Row>
        <Row
          title="Days of history"
          actions={<NumberSetting label="Days of history" value={settings.historyDays} onSave={saveNumber("historyDays")} />}
        >
          Older commands are erased. 0 keeps none.
        </Row>
      </Rows>
      <ErrorNote error={save.error} />
      <p className="hint">
        The rest is in <code>{settings.configPath}</code>
      </p>
    </>
  );
}

function NumberSetting({ label, value, onSave }: { label: string; value: number; onSave: (value: number) => void }) {
  const [draft, setDraft] = useState<string>();
  return (
    <form
      className="actions number-setting"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(Number(draft ?? value));
      }}
    >
      {draft !== undefined && draft !== String(value) && <Button type="submit">Save</Button>}
      <TextBox
        label={label}
        required
        inputMode="numeric"
        pattern="[0-9]{1,6}"
        title="A whole number"
        value={draft ?? String(value)}
        onChange={setDraft}
      />
    </form>
  );
}
