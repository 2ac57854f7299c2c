import { useRead } from "../../api/hooks";
import { Screen } from "../../ui/Layout";
import { Loaded } from "../../ui/States";
import { AttentionNotice } from "./Attention";
import { History } from "./History";
import { Sessions } from "./Sessions";
import "./activity.css";

export function Activity() {
  const activity = useRead("Activity", {});
  return (
    <Screen title="Activity" hint="What your agents are doing. The values that they type are never recorded.">
      <Loaded read={activity}>
        {({ attention, sessions }) => (
          <>
            {attention.length > 0 && (
              <section className="stack" aria-label="Waiting for you">
                {attention.map((item) => (
                  <AttentionNotice key={item.id} item={item} />
                ))}
              </section>
            )}
            <Sessions sessions={sessions} />
            <History />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
