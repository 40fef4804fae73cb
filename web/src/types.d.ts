/** index.html asks for the app before the script runs. Safari would not reuse a preload, and so fetch it twice. */
declare const appResponse: Promise<Response>;

/** The viewer's module, gzipped and in base64, up to `VIEWER_END`. */
declare const viewerStart: string;

// The bundler fills these in.
declare const APP_FILE: string;
declare const WHOLE_FILE: string;
/** The rest of `viewerStart`. */
declare const VIEWER_END: string;
/** See `Prepared` in src/app/viewer.rs. */
declare const VIEWER_SCENES: { links: string[]; shaders: string[] }[];

/** miniquad's gl.js, with the exports that bundle.js gives it. */
declare module "miniquad" {
  export const importObject: { env: Record<string, (...values: number[]) => unknown> };
  export const GL: {
    counter: number;
    programs: WebGLProgram[];
    shaders: WebGLShader[];
    uniforms: WebGLUniformLocation[];
    getNewId(): number;
    validateGLObjectID(): void;
  };
  export function connect(gl: WebGLRenderingContext, exports: WebAssembly.Exports): void;
}

/** The exports of miniquad and of src/shell/web. A parcel is a number that app.js makes. */
interface App extends Receiver {
  main(): void;
  frame(): void;
  resize(width: number, height: number): void;
  mouse_move(x: number, y: number): void;
  mouse_down(x: number, y: number, button: number): void;
  mouse_up(x: number, y: number, button: number): void;
  mouse_wheel(x: number, y: number): void;
  touch(phase: number, id: number, x: number, y: number): void;
  key_down(code: number, modifiers: number, repeat: boolean): void;
  key_up(code: number, modifiers: number): void;
  key_press(codePoint: number): void;

  set_screen(pixelsPerPoint: number, left: number, right: number, top: number, bottom: number): void;
  key(name: number, pressed: boolean, shift: boolean, command: boolean): void;
  tab_leaves(backwards: boolean): number;
  has_control_at(x: number, y: number): number;
  set_camera(...positionAndTarget: number[]): void;
  mouse_gone(): void;
  paste(text: number): void;
  type_shader(text: number): void;
  move_caret(line: number, column: number, isTap: boolean): void;
  find_runs(text: number): void;
  complain(text: number): void;
  context_lost(): void;
  context_restored(): void;
  admits_file(name: number, size: number, total: number): number;
  most_files(): number;
  not_stored(names: number): void;
  content_taken(): void;
  content_recalled(id: number, bytes: number, isFound: boolean): void;
  begin_wait(isToSave: boolean): number;
  end_wait(ticket: number): number;
  add_file(name: number, bytes: number): void;
  open_files(): void;
  save_as(saving: number, name: number): void;
  record_scene(): void;
  visit(link: number, withFiles: number, isRecorded: boolean): void;
  outline(): void;
  focus_part(id: bigint): void;
  inspect(): void;

  // Only the first build has these.
  hand_over(): bigint;
  has_springs(): number;

  // Only the whole app has these.
  take_over(handover: number, hasFailedBefore: boolean): void;
  warm_up(): void;
  errand_done(job: number, text: number): void;
  errand_progressed(job: number, share: number): void;
  job_failed(job: number, cause: number): void;
}

/** The exports of src/shell/viewer.rs that web/src/viewer.js calls itself. */
interface Viewer {
  viewer_start(isEmbedded: boolean): void;
  viewer_attach(vertex: number, fragment: number): number;
  viewer_detach(): void;
  viewer_drag(x: number, y: number, pans: boolean): void;
  viewer_zoom(pinch: number, wheel: number): void;
  viewer_camera(index: number): number;
}

interface Control {
  label: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Inspection {
  controls: Control[];
  frames: number;
  glObjects: number;
  programsBuilt: number;
  meshBuffersFilled: number;
  triangles: number;
  memoryBytes: number;
  /** The app is here, no frame is due, and no file is being read and no worker is busy. */
  atRest: boolean;
}

/** Exists from the first frame on. docs/web.md describes it. */
declare var lightlab: { inspect(): Inspection; draw(): void };
