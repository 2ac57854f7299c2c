import { FolderOpen } from "lucide-react";
import { useAction } from "../api/hooks";
import { Button } from "./Button";

/** Opens the system's folder picker. A path can always be typed instead. */
export function FolderPicker({ title, onPick }: { title: string; onPick: (path: string) => void }) {
  const choose = useAction("ChooseFolder");
  return (
    <Button
      icon={FolderOpen}
      busy={choose.isPending}
      onClick={() => choose.mutate({ title }, { onSuccess: ({ path }) => path && onPick(path) })}
    >
      Browse…
    </Button>
  );
}
