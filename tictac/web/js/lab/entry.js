// What the course adds to JupyterLab, for `tictac learn` and for the site alike.
//
//   saving.js     Saves as the learner works, and never over what another tab or a reset has written.
//   patching.js   Takes in that other version, and leaves the cursor where it is.
//   questions.js  Ends the wait for an `input` whose box has gone.
//   place.js      Notes which lesson was last worked in, and brings it to the front.
//   keys.js       Keeps typing from running as the notebook's shortcuts.
//   working.js    The sign under a cell that is taking a while.
//   errors.js     Has errors explained in a new kernel, before any cell has run, and shows those in callbacks.
//   page.css      Their look, the line in place of a game whose kernel has gone, and lessons on a phone.
//
// Lab asks an extension for `init` and `get`. A bundler usually writes them, but these files import nothing of
// Lab's, so they are served as they are and there is nothing to build.
{
  const here = document.currentScript.src;
  const load = (name) => import(new URL(name, here));

  async function extension() {
    const files = ["saving.js", "place.js", "keys.js", "working.js", "errors.js", "questions.js", "patching.js"];
    const [saving, place, keys, working, errors, questions] = await Promise.all(files.map(load));
    const { tictacSiteUrl } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
    const site = tictacSiteUrl && (await load(tictacSiteUrl));

    async function activate(app) {
      const sheet = Object.assign(document.createElement("link"), {
        rel: "stylesheet",
        href: new URL("page.css", here),
      });
      document.head.append(sheet);
      keys.keepKeysInWidgets();
      place.showWantedLesson(app);
      app.docRegistry.addWidgetExtension("Editor", { createNew: (_, context) => saving.keepSaved(app, context) });
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel, context) {
          saving.keepSaved(app, context, place.workRecorder(context));
          saving.saveBeforeRunning(context);
          questions.endLostQuestions(
            app,
            panel,
            site?.stop ?? (() => context.sessionContext.session?.kernel?.interrupt()),
          );
          keys.editOnDoubleClick(panel.content);
          working.showSigns(panel);
          errors.explainErrors(panel);
          errors.showCallbackErrors(panel);
        },
      });
      await site?.activate(app);
    }
    return () => ({ __esModule: true, default: { id: "tictac:course", autoStart: true, activate } });
  }

  (window._JUPYTERLAB ??= {}).tictac = { init() {}, get: extension };
}
