pub(crate) struct Options {
    pub view: crate::report::View,
    pub is_ascii: bool,
    pub has_colour: bool,
    pub has_mouse: bool,
}
pub(crate) enum Ending {
    Quit(Vec<crate::Roll>),
    Refused { roll: usize, error: crate::Error },
    Signal(u8),
    Panic,
}
pub(crate) fn run(_: Vec<crate::Roll>, _: Options) -> std::io::Result<Ending> {
    Ok(Ending::Panic)
}
