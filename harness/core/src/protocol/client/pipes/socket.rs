//! A local socket that only one started program can use, so that nothing it prints can pass for a reply.

use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, TcpListener, TcpStream};

use crate::protocol::{SOCKET_VARIABLE, TOKEN_VARIABLE};

/// Of callers that have yet to give the token. The oldest makes way, so that strangers cannot shut the program out.
const MOST_CALLERS: usize = 16;

/// Listens until a caller gives the token, which only the program has.
pub(crate) struct Listener {
    socket: TcpListener,
    /// With its newline.
    token: String,
    /// Each with what it has said so far.
    callers: Vec<(TcpStream, Vec<u8>)>,
}

impl Listener {
    pub(crate) fn new() -> io::Result<Self> {
        let (socket, mut secret) = (TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, [0; 16]);
        socket.set_nonblocking(true)?;
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { socket, token: format!("{:032x}\n", u128::from_ne_bytes(secret)), callers: Vec::new() })
    }

    /// What the program needs in its environment.
    pub(crate) fn variables(&self) -> io::Result<[(&'static str, String); 2]> {
        let address = self.socket.local_addr()?.to_string();
        Ok([(SOCKET_VARIABLE, address), (TOKEN_VARIABLE, self.token.trim_end().into())])
    }

    /// The program's connection, if it has come. Neither this nor the connection blocks.
    pub(super) fn accept(&mut self) -> Option<TcpStream> {
        if let Ok((caller, _)) = self.socket.accept()
            && caller.set_nonblocking(true).and_then(|()| caller.set_nodelay(true)).is_ok()
        {
            self.callers.drain(..self.callers.len().saturating_sub(MOST_CALLERS));
            self.callers.push((caller, Vec::new()));
        }
        let token = self.token.as_bytes();
        // A wrong token is judged only when it is whole, so that it cannot be guessed byte by byte.
        self.callers.retain_mut(|(caller, said)| {
            match caller.take((token.len() - said.len()) as u64).read_to_end(said) {
                Ok(_) => said == token,
                Err(error) => error.kind() == ErrorKind::WouldBlock,
            }
        });
        let program = self.callers.iter().position(|(_, said)| said == token)?;
        Some(self.callers.swap_remove(program).0)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_the_caller_with_the_token_is_taken() {
        let mut listener = Listener::new().unwrap();
        let [(_, address), (_, token)] = listener.variables().unwrap();
        let call = |words: &str| {
            let mut caller = TcpStream::connect(&address).unwrap();
            caller.write_all(words.as_bytes()).unwrap();
            caller
        };
        let _others = [call(""), call(&format!("{}\n", "0".repeat(32))), call(&token[..31])];
        assert!((0..20).all(|_| listener.accept().is_none()));
        let program = call(&format!("{token}\n"));
        let taken = std::iter::repeat_with(|| listener.accept()).flatten().next().unwrap();
        assert_eq!(taken.peer_addr().unwrap(), program.local_addr().unwrap());
    }
}
