import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAction, useRead } from "../../api/hooks";
import type { Settings } from "../../api/types.gen";
import { Button, IconButton } from "../../ui/Button";
import { TextBox } from "../../ui/Fields";
import { FolderPicker } from "../../ui/FolderPicker";
import { Row, Rows, Section } from "../../ui/Layout";
import { ErrorNote } from "../../ui/Notice";
import { Loaded } from "../../ui/States";
import { AlwaysAllowed } from "../owner/AlwaysAllowed";

export function Limits() {
  const read = useRead("Settings", {});
  return (
    <Loaded read={read}>
      {(settings) => (
        <>
          <ListSetting settings={settings} name="approveSites" title="Sites that need your approval" item="Site that needs approval" example="shop.example.com">
            Agents may read these and fill in their forms, but each button waits for you. * stands for every site.
          </ListSetting>
          <AlwaysAllowed />
          <ListSetting settings={settings} name="allowSites" title="Allowed sites" item="Site to allow" example="example.com">
            {settings.allowSites.length > 0
              ? "Agents may visit only these."
              : "While this list is empty, agents may visit any site that is not blocked."}
          </ListSetting>
          <ListSetting settings={settings} name="denySites" title="Blocked sites" item="Site to block" example="bank.example.com">
            Agents never reach these, even through a redirect, a frame or a popup.
          </ListSetting>
          <ListSetting
            settings={settings}
            name="uploadRoots"
            title="Upload folders"
            item="Folder to allow"
            example="~/Documents/Invoices"
          >
            Agents may upload files only from these, and from <code>{settings.uploadsDir}</code>
          </ListSetting>
        </>
      )}
    </Loaded>
  );
}

interface ListSettingProps {
  settings: Settings;
  name: "approveSites" | "allowSites" | "denySites" | "uploadRoots";
  title: string;
  item: string;
  example: string;
  children: ReactNode;
}

function ListSetting({ settings, name, title, item, example, children }: ListSettingProps) {
  const [draft, setDraft] = useState("");
  const save = useAction("SettingsSave");
  const entries = settings[name];
  const add = (entry: string) => save.mutate({ [name]: [...new Set([...entries, entry])] }, { onSuccess: () => setDraft("") });
  const remove = (entry: string) => save.mutate({ [name]: entries.filter((kept) => kept !== entry) });
  return (
    <Section title={title} hint={children}>
      <Rows>
        {entries.map((entry) => (
          <Row
            key={entry}
            title={entry}
            actions={<IconButton label={`Remove ${entry}`} icon={X} disabled={save.isPending} onClick={() => remove(entry)} />}
          />
        ))}
        <li className="row">
          <form
            className="actions grow"
            onSubmit={(event) => {
              event.preventDefault();
              add(draft.trim());
            }}
          >
            <TextBox required label={item} placeholder={example} value={draft} onChange={setDraft} />
            {name === "uploadRoots" && <FolderPicker title="Choose a folder that agents may upload from" onPick={add} />}
            <Button type="submit" aria-label={`Add to ${title.toLowerCase()}`} busy={save.isPending}>
              Add
            </Button>
          </form>
        </li>
      </Rows>
      <ErrorNote error={save.error} />
    </Section>
  );
}
