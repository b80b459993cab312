// Downloads what Python can start without. The page's thread is too busy by then to do it.
import { downloadInTurn } from "./python/downloads.js";

addEventListener("message", ({ data: { runtime, files } }) => {
  const report = (name, received) => postMessage({ name, received });
  const { responses } = downloadInTurn(runtime, files, report);
  for (const { name, path } of files) {
    responses[name]
      .then((response) => response.arrayBuffer())
      .then((buffer) => postMessage({ name, buffer }, [buffer]))
      .catch(() => postMessage({ name, error: `Could not download ${path}` }));
  }
});
