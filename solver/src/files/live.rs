//! Reading a pipe or a terminal, whose writer may be waiting for an answer.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const PAUSE: Duration = Duration::from_millis(100);
const BLOCK_BYTES: usize = 1 << 16;
const BYTE_ORDER_MARK_BYTES: usize = 3;

/// A stream that reports its writer's pauses, as [`board::notation::read`] describes.
pub(super) struct Live {
    blocks: Receiver<io::Result<Vec<u8>>>,
    block: Cursor<Vec<u8>>,
    received: usize,
    pause_reported: bool,
}

impl Live {
    pub(super) fn new(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(2);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match stream.read(&mut buffer) {
                    Ok(0) => break,
                    // Whoever started this process may have made the stream non-blocking.
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {
                        thread::sleep(PAUSE / 20);
                        continue;
                    }
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(block).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { blocks, block: Cursor::default(), received: 0, pause_reported: false })
    }
}

impl Read for Live {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.block.position() == self.block.get_ref().len() as u64 {
            let reports = self.received >= BYTE_ORDER_MARK_BYTES && !self.pause_reported;
            let next = self.blocks.recv_timeout(if reports { PAUSE } else { Duration::MAX });
            self.pause_reported = next.is_err();
            self.block = match next {
                Ok(block) => Cursor::new(block?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::WouldBlock.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
            self.received += self.block.get_ref().len();
        }
        self.block.read(buffer)
    }
}
