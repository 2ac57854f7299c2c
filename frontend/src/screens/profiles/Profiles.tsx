import { CircleUserRound, Plus } from "lucide-react";
import { useState } from "react";
import { useRead } from "../../api/hooks";
import { Button } from "../../ui/Button";
import { Rows, Screen, Section } from "../../ui/Layout";
import { Empty, Loaded } from "../../ui/States";
import { PairDialog, type Source } from "./Pair";
import { ProfileRow } from "./ProfileRow";

export function Profiles() {
  const profiles = useRead("ProfileList", {});
  const [pairing, setPairing] = useState<Source>();
  return (
    <Screen
      title="Profiles"
      hint="Who the browser is signed in as, and which agents may be that person."
      actions={
        <>
          <Button onClick={() => setPairing("running")}>Use my Chrome</Button>
          <Button tone="primary" icon={Plus} onClick={() => setPairing("new")}>
            Pair a profile
          </Button>
        </>
      }
    >
      <Loaded read={profiles}>
        {(all) => {
          const rows = (builtIn: boolean) =>
            all
              .filter((profile) => profile.builtIn === builtIn)
              .map((profile) => <ProfileRow key={profile.id} profile={profile} />);
          const paired = rows(false);
          return (
            <>
              <Section title="Paired" hint="These keep their sign-ins and have a memory of their own.">
                {paired.length > 0 ? (
                  <Rows>{paired}</Rows>
                ) : (
                  <Empty icon={CircleUserRound} title="No paired profiles">
                    Pair one and sign in to your sites once. The agents that you choose then work as you, without ever seeing a
                    password.
                  </Empty>
                )}
              </Section>
              <Section title="Built in" hint="Each session starts signed out, and its cookies are thrown away when it ends.">
                <Rows>{rows(true)}</Rows>
              </Section>
            </>
          );
        }}
      </Loaded>
      {pairing && <PairDialog initial={pairing} onClose={() => setPairing(undefined)} />}
    </Screen>
  );
}
