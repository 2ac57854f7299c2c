// The methods that report what followed a click.
export { credentials } from "./credentials";
export { beforeClick, readAftermath } from "./aftermath";
