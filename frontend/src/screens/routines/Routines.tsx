import { Repeat } from "lucide-react";
import { useRead } from "../../api/hooks";
import { Screen } from "../../ui/Layout";
import { Empty, Loaded } from "../../ui/States";
import { RoutineCard } from "./RoutineCard";
import "./routines.css";

export function Routines() {
  const routines = useRead("Routines", {});
  return (
    <Screen title="Routines" hint="Tasks that an agent did once, and that bobby can now repeat by itself.">
      <Loaded read={routines}>
        {(all) =>
          all.length > 0 ? (
            all.map((routine) => <RoutineCard key={routine.id} routine={routine} />)
          ) : (
            <Empty icon={Repeat} title="No routines yet">
              Ask your agent to do a task once and save it as a routine. You can then run it here, from a form or for every row of
              a spreadsheet.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}
