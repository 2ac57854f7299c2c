import { AppWindow } from "lucide-react";
import { useRead } from "../../api/hooks";
import type { LiveSession } from "../../api/types.gen";

/** The page that a session used last. A failed shot, as during a navigation, leaves the last one up. */
export function Picture({ session, everyMs }: { session: LiveSession | undefined; everyMs: number }) {
  const hasPage = session !== undefined && session.pages > 0;
  const shot = useRead(
    "LivePicture",
    { sessionId: session?.id ?? "" },
    { live: false, enabled: hasPage, refetchInterval: everyMs },
  ).data;
  return (
    <span className="picture">
      {hasPage && shot ? (
        <img src={`data:image/png;base64,${shot.png}`} alt={`Live picture of ${session.principal}’s page`} />
      ) : (
        <AppWindow />
      )}
    </span>
  );
}
