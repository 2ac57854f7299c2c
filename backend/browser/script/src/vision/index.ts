// The page script's methods for vision.
export { challengeField, challengePart, challenges } from "./challenge";
export { boxOf, meantAt, placeOf, refAt, showing } from "./pointed";
