//! The calls between the module and the page's script, which `assets/page/script/module.ts` makes.
//!
//! A call that can be suspended is repeated to resume it, so it has no arguments and no result.

#![expect(unreachable_pub, reason = "wasm-bindgen exports only public functions")]

use scoped_tls_hkt::scoped_thread_local;
use wasm_bindgen::prelude::wasm_bindgen;

use super::messages::Message;
use super::{jobs, session};
use crate::count::Big;

/// The stack that a request or a job starts with. It grows as it does in the terminal.
const STACK_BYTES: usize = 4 << 20;

#[wasm_bindgen(js_namespace = oddsmithHost)]
extern "C" {
    /// Milliseconds since the page was loaded.
    pub(super) fn now() -> f64;

    /// The request that [`handle_request`] is called for, as JSON.
    #[wasm_bindgen(js_name = takeRequest)]
    fn take_request() -> String;

    #[wasm_bindgen(js_name = send)]
    fn send_json(message: &str);

    /// Hands over the next piece of a download.
    #[wasm_bindgen(js_name = sendBytes)]
    pub(super) fn send_bytes(bytes: &[u8]);

    /// Has a worker call [`multiply`].
    #[wasm_bindgen(js_name = startProduct)]
    pub(super) fn start_product(a: &[u32], b: &[u32]);

    /// The words of the newest product, once it is done.
    #[wasm_bindgen(js_name = finishedProduct)]
    pub(super) fn finished_product() -> Option<Vec<u32>>;

    /// Stops the worker of the newest product.
    #[wasm_bindgen(js_name = endProduct)]
    pub(super) fn end_product();

    /// Unwinds the browser's stack. Returns after the script has called [`run_deeper`] if
    /// `needs_stack`, and otherwise after the browser has had its turn.
    fn suspend(needs_stack: bool);
}

scoped_thread_local!(static mut DEEPER_WORK: for<'a> &'a mut dyn FnMut());

pub(super) fn send(message: &Message<'_>) {
    send_json(&serde_json::to_string(message).expect("a message has only strings for keys"));
}

/// Lets the browser handle input and paint. Requests are handled meanwhile, so the session must
/// not be borrowed.
pub(super) fn pause() {
    suspend(false);
}

/// Runs `work` with nothing else on the browser's own stack, which has room for only some hundred
/// levels of a recursion. The frames below wait in the script's memory.
pub(super) fn on_empty_stack<T>(work: impl FnOnce() -> T) -> T {
    let (mut work, mut result) = (Some(work), None);
    DEEPER_WORK.set(&mut || result = work.take().map(|work| work()), || {
        suspend(true)
    });
    result.expect("the script has called `run_deeper`")
}

#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let cause = panic.to_string();
        send(&Message::Panicked { cause });
    }));
}

#[wasm_bindgen]
pub fn handle_request() {
    stacker::grow(STACK_BYTES, || {
        let request = serde_json::from_str(&take_request());
        session::handle(request.expect("the script sends only requests"));
    });
}

/// Runs jobs until none is left.
#[wasm_bindgen]
pub fn run_jobs() {
    stacker::grow(STACK_BYTES, jobs::run_waiting_jobs);
}

#[wasm_bindgen]
pub fn run_deeper() {
    DEEPER_WORK.with(|work| work());
}

/// The product of two numbers, by their words. A worker calls it, in a module of its own.
#[wasm_bindgen]
pub fn multiply(a: &[u32], b: &[u32]) -> Vec<u32> {
    (Big::from_words(a) * Big::from_words(b))
        .as_words()
        .to_vec()
}

/// Memory that is the script's for good, aligned for any number.
#[wasm_bindgen]
pub fn reserve_bytes(length: usize) -> *mut u64 {
    vec![0; length.div_ceil(size_of::<u64>())]
        .leak()
        .as_mut_ptr()
}
