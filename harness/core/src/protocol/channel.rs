//! The program's end of the socket that misplay opens for it.

use std::env;
use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;

use super::{SOCKET_VARIABLE, TOKEN_VARIABLE};

/// The requests and replies to [`serve`](super::serve): a socket of this program's own, so that it may print as it
/// likes. Where it cannot reach that, as in a container, they are its standard input and output.
pub fn channel() -> io::Result<(Box<dyn BufRead>, Box<dyn Write>)> {
    let socket = env::var(SOCKET_VARIABLE).ok().and_then(|address| TcpStream::connect(address).ok());
    let (Some(mut socket), Ok(token)) = (socket, env::var(TOKEN_VARIABLE)) else {
        return Ok((Box::new(io::stdin().lock()), Box::new(io::stdout().lock())));
    };
    socket.set_nodelay(true)?;
    socket.write_all(format!("{token}\n").as_bytes())?;
    Ok((Box::new(BufReader::new(socket.try_clone()?)), Box::new(socket)))
}
