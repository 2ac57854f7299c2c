import { SearchX, Trash2, Waypoints } from "lucide-react";
import { useState } from "react";
import { useRead } from "../../api/hooks";
import type { SiteList } from "../../api/types.gen";
import { count } from "../../format";
import { Button } from "../../ui/Button";
import { Segments, Select } from "../../ui/Fields";
import { Screen } from "../../ui/Layout";
import { ErrorNote, Notice, Prose } from "../../ui/Notice";
import { SearchBox } from "../../ui/SearchBox";
import { Empty, Loaded } from "../../ui/States";
import { Ask } from "./Ask";
import { Details } from "./Details";
import { Forget, type Forgettable } from "./Forget";
import { Graph } from "./Graph";
import { List } from "./List";
import { useTree, type Tree } from "./useTree";
import "./memory.css";

const views = [
  { value: "graph", label: "Graph" },
  { value: "list", label: "List" },
] as const;

export function Memory() {
  const profiles = useRead("ContextProfiles", {});
  const [picked, setPicked] = useState("");
  const names = profiles.data?.profiles ?? [];
  const profile = names.includes(picked) ? picked : (names[0] ?? "");
  return (
    <Screen
      wide
      title="Memory"
      hint="Where controls were found: roles, names and counts. Never what was typed, and never a page’s text."
      actions={
        names.length > 0 && (
          <Select
            label="Profile"
            value={profile}
            onChange={setPicked}
            options={names.map((name) => ({ value: name, label: name }))}
          />
        )
      }
    >
      <Loaded read={profiles}>
        {() => (profile ? <ProfileMemory key={profile} profile={profile} /> : <NothingRemembered />)}
      </Loaded>
    </Screen>
  );
}

function ProfileMemory({ profile }: { profile: string }) {
  const tree = useTree(profile);
  const [forgetting, setForgetting] = useState<Forgettable>();
  return (
    <>
      <Loaded read={tree.list}>
        {(list) => (
          <>
            {list.problems?.map((problem) => (
              <Notice key={problem} tone="warn" title={<Prose text={problem} />} />
            ))}
            {list.sites.length > 0 || tree.search || tree.list.isPlaceholderData ? (
              <Explorer list={list} tree={tree} onForget={setForgetting} />
            ) : (
              <NothingRemembered />
            )}
          </>
        )}
      </Loaded>
      {forgetting && <Forget profile={profile} what={forgetting} onClose={() => setForgetting(undefined)} />}
    </>
  );
}

function Explorer({
  list: { profile, sites },
  tree,
  onForget,
}: {
  list: SiteList;
  tree: Tree;
  onForget: (what: Forgettable) => void;
}) {
  const [view, setView] = useState<"graph" | "list">("graph");
  const View = view === "graph" ? Graph : List;
  // An answer may name what is being forgotten, so asking to forget clears it.
  const [erasures, setErasures] = useState(0);
  const forget = (what: Forgettable) => {
    setErasures(erasures + 1);
    onForget(what);
  };
  const controls = sites.reduce((total, site) => total + site.records, 0);

  return (
    <>
      <div className="actions memory-tools">
        <SearchBox label="Search" placeholder="Search sites, pages and controls" value={tree.search} onChange={tree.setSearch} />
        <Segments label="View" options={views} value={view} onChange={setView} />
        <p className="hint" role="status">
          {tree.search.trim()
            ? `Found ${count(controls, "control")} in ${count(sites.length, "site")}`
            : `${count(sites.length, "site")} · ${count(controls, "control")}`}
        </p>
        <Button tone="quiet" icon={Trash2} onClick={() => forget("everything")}>
          Forget everything
        </Button>
      </div>
      <ErrorNote error={tree.error} />
      <div className="card explorer">
        {sites.length > 0 ? (
          <View tree={tree} />
        ) : (
          <Empty icon={SearchX} title="Nothing matches">
            No remembered site, page or control mentions that.
          </Empty>
        )}
        <Details node={tree.selected} onForget={forget} />
      </div>
      <Ask key={erasures} profile={profile} site={tree.selected?.path[0]} onFound={(path) => tree.reveal(path)} />
    </>
  );
}

function NothingRemembered() {
  return (
    <Empty icon={Waypoints} title="Nothing is remembered yet">
      Each time an agent’s step is verified, bobby notes where the control was. Run the demo on the Home screen to see it happen.
    </Empty>
  );
}
