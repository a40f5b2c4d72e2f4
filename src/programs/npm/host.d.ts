// The system under the WebAssembly: package/cli/host.js for the command line, and package/files.js
// for the API. A function that fails throws an error whose `code` is such as "ENOENT".

export interface Status {
  /** A FileKind of base/system/system.h. */
  kind: number;
  isLink: boolean;
  size: number;
  /** Seconds since 1970. */
  changed: number;
  device: bigint;
  number: bigint;
}

/** All that loading a scene needs. */
export interface ReadingHost {
  /** A SystemKind of base/system/system.h. */
  kind: number;
  cpuCount: number;
  processId: number;
  /** Of a path, or of an open file. */
  status(file: string | number): Status | null;
  readLink(path: string): string | null;
  workingFolder(): string;
  list(folder: string): { name: string; kind: number }[];
  openToRead(path: string): number;
  read(file: number, bytes: Uint8Array): number;
  close(file: number): void;
}

export interface Host extends ReadingHost {
  openToWrite(path: string): number;
  create(path: string, like: string): number;
  write(file: number, bytes: Uint8Array): number;
  isTerminal(file: number): boolean;
  showsColor(file: number): boolean;
  makeFolder(path: string): void;
  rename(from: string, to: string): void;
  remove(path: string): void;
  isBusy(path: string): boolean;
}
