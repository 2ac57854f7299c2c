import type { VisionConnection } from "../../api/types.gen";

/** The variable under which a connection's key is kept, if it needs one. */
export function keyNameOf(connection: VisionConnection): string | undefined {
  return connection.provider ? connection.apiKeyEnv : connection.tokenEnv;
}
