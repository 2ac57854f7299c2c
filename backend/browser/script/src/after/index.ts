// The methods that report what followed a click.
export { credentials } from "./credentials";
export { formValues } from "./values";
export { beforeClick, readAftermath } from "./aftermath";
