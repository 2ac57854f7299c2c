// The methods behind approvals and take-over.
export { approvalSubject, fieldState } from "./subject";
export { holdForm, releaseForm, restoreForm } from "./hold";
export { concealFocused, pixelScale } from "./typed";
