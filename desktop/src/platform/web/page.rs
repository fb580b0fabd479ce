//! The functions of `page.js`, `history.js`, `mirror.js` and `thinkers.js`, which are documented there.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(catch)]
    pub(crate) fn read(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn write(key: &str, value: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(catch)]
    pub(crate) fn keys(prefix: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = onGameStored)]
    pub(crate) fn on_game_stored(then: &JsValue);
    pub(crate) fn publish(title: &str, status: &str);
    pub(crate) fn play(is_win: bool);
    #[wasm_bindgen(js_name = promisePicture)]
    pub(crate) fn promise_picture(then: JsValue);
    #[wasm_bindgen(js_name = deliverPicture)]
    pub(crate) fn deliver_picture(png: &[u8]);
    pub(crate) fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = writeClipboard)]
    pub(crate) fn write_clipboard(text: &str, then: JsValue);
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file(most_bytes: usize, then: JsValue);
    #[wasm_bindgen(js_name = readClipboard)]
    pub(crate) fn read_clipboard(then: JsValue);
    pub(crate) fn seed() -> u32;
    #[wasm_bindgen(js_name = prefersLessMotion)]
    pub(crate) fn prefers_less_motion() -> bool;
}

#[wasm_bindgen(raw_module = "./history.js")]
extern "C" {
    pub(crate) fn address() -> String;
    #[wasm_bindgen(js_name = ownVisit)]
    pub(crate) fn own_visit() -> Option<String>;
    pub(crate) fn remember(visit: &str, address: &str);
    #[wasm_bindgen(js_name = setDepth)]
    pub(crate) fn set_depth(depth: usize);
    #[wasm_bindgen(js_name = onBack)]
    pub(crate) fn on_back(then: &JsValue);
    #[wasm_bindgen(js_name = takeBacks)]
    pub(crate) fn take_backs() -> usize;
}

#[wasm_bindgen(raw_module = "./thinkers.js")]
extern "C" {
    pub(crate) fn ask(
        lane: u8,
        question: &str,
        download: Option<&str>,
        on_report: &Closure<dyn Fn(String)>,
    ) -> u32;
    pub(crate) fn cancel(job: u32);
}

#[wasm_bindgen(raw_module = "./mirror.js")]
extern "C" {
    pub(crate) fn mirror(json: &str);
    #[wasm_bindgen(js_name = onRequest)]
    pub(crate) fn on_request(wake: JsValue);
    #[wasm_bindgen(js_name = takeRequests)]
    pub(crate) fn take_requests() -> String;
}
