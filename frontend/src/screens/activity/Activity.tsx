import { useRead } from "../../api/hooks";
import { Screen } from "../../ui/Layout";
import { Loaded } from "../../ui/States";
import { AttentionNotice } from "./Attention";
import { Commands } from "./Commands";
import { Sessions } from "./Sessions";
import "./activity.css";

const eventsShown = 200;

export function Activity() {
  const activity = useRead("Activity", { limit: eventsShown });
  return (
    <Screen title="Activity" hint="What your agents are doing. The values that they type are never recorded.">
      <Loaded read={activity}>
        {({ attention, sessions, events }) => (
          <>
            {attention.length > 0 && (
              <section className="stack" aria-label="Waiting for you">
                {attention.map((item) => (
                  <AttentionNotice key={item.id} item={item} />
                ))}
              </section>
            )}
            <Sessions sessions={sessions} />
            <Commands events={events} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
