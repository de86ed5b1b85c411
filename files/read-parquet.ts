import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { LongInteger } from "./long-integer.js";
import { type FileRecord, fileError, type Located, readFailure } from "./records.js";

/** No real record has so many fields, and unpacking so many cells takes seconds and hundreds of megabytes. */
const VAST_STRUCT = { fields: 200, cells: 1_000_000 };

/** Streams a Parquet file, one row group at a time. */
export async function* readParquet(path: string): AsyncGenerator<Located[]> {
  try {
    const file = await asyncBufferFromFile(path);
    const metadata = await parquetMetadataAsync(file);
    refuseVastStruct(path, metadata);
    const structs = parquetSchema(metadata)
      .children.filter(
        ({ children, element }) => children.length > 0 && !element.converted_type && !element.logical_type,
      )
      .map(({ element }) => element.name);
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows);
      if (rowEnd === rowStart) continue;
      const rows = await parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd });
      yield rows.map((row, index) => ({
        line: rowStart + index + 1,
        record: asJson(row) as FileRecord,
        ...(structs.length > 0 && { structs }),
      }));
      rowStart = rowEnd;
    }
  } catch (error) {
    throw readFailure(path, error, "not a readable Parquet file");
  }
}

/** Arrow gives a column of label objects one field for each flag in the whole file, and stores a null for nearly all. */
function refuseVastStruct(path: string, { schema, num_rows }: FileMetaData): void {
  for (const { name, num_children: fields = 0 } of schema.slice(1)) {
    if (fields <= VAST_STRUCT.fields || fields * Number(num_rows) <= VAST_STRUCT.cells) continue;
    const cause = `${name} is padded to ${fields} fields in every row, as Arrow does to a column of objects`;
    throw fileError(path, undefined, `${cause}. Store it as JSON text.`);
  }
}

/** Gives the values that the same row would have in JSONL, in place. */
function asJson(value: unknown): unknown {
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : new LongInteger(String(value));
  if (typeof value !== "object" || value === null) return value ?? null;
  if (value instanceof Date) return value.toJSON();
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array, asJson);
  const fields = value as FileRecord;
  for (const key of Object.keys(fields)) fields[key] = asJson(fields[key]);
  return fields;
}
