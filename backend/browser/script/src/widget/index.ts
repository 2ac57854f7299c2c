// The methods that backend/widget calls.
export { jumpCalendar, viewCalendar } from "./calendar";
export { cellEditor, editorInPlace, showsInPlace } from "./cell";
export { chipRemover, clearButton } from "./chips";
export { copy, focusEditor, framedEditor, insertLines, paste, viewCodeField } from "./clipboard";
export { viewDate, viewSegments } from "./date";
export { holdSubmits, releaseSubmits } from "./enter";
export { clearFiles, dropFiles, fileTypes, readUpload, spareFileInput, viewFileInput, viewUpload, watchUpload } from "./files";
export { choices, scrollChoices, showOption } from "./options";
export { aimAtBlank, aimAtOpener, leave, viewPopup, watchForPopup } from "./popup";
export { read, reread } from "./read";
export { aimAlongTrack, viewSlider } from "./slider";
export { viewStepper } from "./stepper";
export { survey } from "./survey";
export { prepareField, selectNative, setPicker } from "../act/set";
export { beginTyping, endTyping, focusField, preloadText } from "../act/typing";
