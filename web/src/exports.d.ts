/** What both the page and a worker call. A parcel is the number that `reserve` gave. */
interface Receiver {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  reserve_words(length: number): number;
  discard(parcel: number): void;
  add_block(key: number, parcel: number): void;
}

/** A worker's end of src/shell/web/errands.rs. */
interface Runner extends Receiver {
  start_job(): void;
  run_errand(service: number, text: number): void;
}
