export { refuseOverwritingInput, replaceFile, writeFileAtomic } from "./atomic.js";
export { backUpOnReplacing, bearsMark, claimOutputs, isOwnOutput, markMerged, removeOutput } from "./ownership.js";
export { readAllRecords, readJsonFile, readRecords, readStructured, readValidated, validate } from "./read.js";
export { type FileRecord, fileError, formatOf, type Located, locate } from "./records.js";
export { readText } from "./text.js";
export { writeRecords } from "./write.js";
