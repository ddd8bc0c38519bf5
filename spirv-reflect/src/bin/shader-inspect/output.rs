//! Standard output, standard error and the exit status.

use std::fmt::Arguments;
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice, StripStream};

use crate::style::BAD;

/// The exit status. The worst that occurs counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    Fault = 1,
    WrongCall = 2,
}

/// Buffered standard output.
pub struct Output {
    stream: BufWriter<Pipe>,
    status: Status,
}

impl Output {
    /// For text whose styles only a terminal should get.
    pub fn styled() -> Self {
        match AutoStream::choice(&io::stdout()) {
            // Stripping writes the text between two styles at a time, so it needs a buffer too.
            ColorChoice::Never => {
                let buffered: Box<dyn Write> = Box::new(BufWriter::new(io::stdout()));
                Self::new(StripStream::new(buffered))
            }
            _ => Self::new(anstream::stdout()),
        }
    }

    /// For text without styles.
    pub fn raw() -> Self {
        Self::new(io::stdout())
    }

    fn new(stream: impl Write + 'static) -> Self {
        let stream = BufWriter::with_capacity(1 << 16, Pipe(Box::new(stream)));
        Self { stream, status: Status::Success }
    }

    pub fn status(&self) -> Status {
        self.status
    }

    pub fn fail(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Writes to standard error, after what was printed so far.
    pub fn error(&mut self, status: Status, message: Arguments<'_>) {
        self.fail(status);
        // The last flush reports a failure of standard output. One of standard error has no outlet.
        let _ = self.flush();
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {message}");
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    // JSON comes a few bytes at a time, and the buffer has a fast path for this.
    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.stream.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// Once the reader closes it, writes go nowhere and the work goes on, so that
/// `shader-inspect check *.spv | head` has the status of all files.
struct Pipe(Box<dyn Write>);

impl Pipe {
    fn unless_closed(&mut self, result: io::Result<()>) -> io::Result<()> {
        match result {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.0 = Box::new(io::sink())
            }
            result => result?,
        }
        Ok(())
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.0.write_all(bytes);
        self.unless_closed(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.0.flush();
        self.unless_closed(result)
    }
}
