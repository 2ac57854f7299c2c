import { CallError } from "../api/call";
import type { Failure } from "../api/types.gen";
import { Screen } from "../ui/Layout";
import { ErrorNote } from "../ui/Notice";
import { Loading } from "../ui/States";

/** Stands in for every screen while the runtime cannot start or, with no problem, is quitting. */
export function Stopped({ problem }: { problem: Failure | undefined }) {
  if (!problem) {
    return (
      <Screen title="Quitting" hint="bobby is letting running commands end, and closing its browsers.">
        <Loading />
      </Screen>
    );
  }
  return (
    <Screen title="bobby can’t start" hint="It keeps trying, and carries on by itself once this is mended.">
      <ErrorNote error={new CallError(problem)} />
    </Screen>
  );
}
