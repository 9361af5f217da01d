// Runs the studio's application under Pyodide. The page calls the methods of `Application`.

/** @typedef {Record<string, Uint8Array<ArrayBuffer> | undefined>} Files By path. No bytes stand for no file. */
/** @typedef {{ toJs(options: object): unknown, destroy(): void }} PythonValue */
/**
 * @typedef {object} Pyodide
 * @property {(zip: Uint8Array, format: string, options: object) => void} unpackArchive
 * @property {(code: string) => Record<string, (...values: unknown[]) => PythonValue>} runPython
 * @property {(value: unknown) => unknown} toPy
 */

// As in targets/print/pictures.py.
const LONGEST_SIDE = 1200;

/** @param {Uint8Array} bytes */
const asModule = (bytes) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(bytes))}`);

class Application {
  /** @param {Pyodide} python */
  constructor(python) {
    this.python = python;
    python.runPython("import sys; sys.path.insert(0, '/packages')");
    python.runPython("import yaml; yaml.CBaseLoader = yaml.BaseLoader");
    this.studio = python.runPython("from warcodex.studio.in_browser import InBrowser; InBrowser()");
  }

  /** @param {Record<string, Uint8Array<ArrayBuffer>>} parts */
  static async start(parts) {
    // Pyodide fetches its parts, and is answered from memory.
    self.fetch = async (url) =>
      new Response(parts[String(url).split("/").pop() ?? ""], { headers: { "Content-Type": "application/wasm" } });
    const { loadPyodide } = await asModule(parts["pyodide.mjs"]);
    /** @type {Pyodide} */
    const python = await loadPyodide({
      indexURL: "https://pyodide.invalid/",
      createPyodideModule: (await asModule(parts["pyodide.asm.mjs"])).default,
      lockFileContents: new TextDecoder().decode(parts["pyodide-lock.json"]),
    });
    python.unpackArchive(parts["packages.zip"], "zip", { extractDir: "/packages" });
    return new Application(python);
  }

  /** @param {string} method @param {unknown[]} values */
  call(method, ...values) {
    const result = this.studio[method](...values.map((it) => this.python.toPy(it)));
    const plain = result?.toJs({ dict_converter: Object.fromEntries });
    result?.destroy();
    return plain;
  }

  newCampaign() {
    return this.call("new_campaign");
  }

  /** @param {Files} files */
  async load(files) {
    await this.scalePictures(files);
    this.call("load", files);
  }

  /** @param {string} url @param {string} type @param {Uint8Array<ArrayBuffer> | undefined} body */
  async answer(url, type, body) {
    if (url === "/picture") {
      const upload = (await new Response(body, { headers: { "Content-Type": type } }).formData()).get("picture");
      if (upload instanceof Blob) await this.scale(new Uint8Array(await upload.arrayBuffer()));
    }
    const answer = this.call("answer", body ? "POST" : "GET", url, type, body ?? new Uint8Array());
    await this.scalePictures(/** @type {{ changed: Files }} */ (answer).changed);
    return answer;
  }

  /** @param {Files} files */
  async scalePictures(files) {
    for (const [path, bytes] of Object.entries(files)) {
      if (bytes && !/\.(ya?ml|json|css|j2)$/i.test(path)) await this.scale(bytes);
    }
  }

  /** To draw it again also drops the place where a phone took it. @param {Uint8Array<ArrayBuffer>} bytes */
  async scale(bytes) {
    const picture = await createImageBitmap(new Blob([bytes])).catch(() => null);
    if (!picture) return;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
    canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const isJpeg = bytes[0] === 0xff;
    const blob = await canvas.convertToBlob({ type: isJpeg ? "image/jpeg" : "image/png", quality: 0.85 });
    this.call("add_picture", bytes, blob.type, new Uint8Array(await blob.arrayBuffer()));
  }
}

/** @type {Application} */
let application;
let queue = Promise.resolve();

self.onmessage = ({ data: { method, values }, ports: [port] }) => {
  // One at a time, and in order.
  queue = queue.then(async () => {
    try {
      if (method === "start") application = await Application.start(values[0]);
      const result = method === "start" ? null : await Reflect.get(application, method).apply(application, values);
      port.postMessage({ result });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  });
};
