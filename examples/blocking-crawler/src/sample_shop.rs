//! A two-page shop on loopback, so that the example runs without a network.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

const HOME: &str = r#"<title>Fernwood Tea</title><h1>Fernwood Tea</h1>
<p>Loose-leaf tea, blended and packed in Leeds. <a href="/products/assam">Assam</a> £9.50</p>"#;
const PRODUCT: &str = r#"<title>Assam</title><h1>Assam</h1><p class="price">£9.50</p><p>In stock</p>
<form method="post" action="/cart/add"><input type="hidden" name="id" value="7"><button>Add to cart</button></form>"#;

/// Starts the shop and gives its address.
pub fn serve() -> io::Result<String> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let url = format!("http://{}", listener.local_addr()?);
    std::thread::spawn(move || listener.incoming().flatten().try_for_each(answer));
    Ok(url)
}

fn answer(mut stream: TcpStream) -> io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let (status, body) = match head.first().and_then(|line| line.split(' ').nth(1)) {
        Some("/") => ("200 OK", HOME),
        Some("/products/assam") => ("200 OK", PRODUCT),
        _ => ("404 Not Found", ""),
    };
    write!(
        stream,
        "HTTP/1.1 {status}\r\ncontent-type: text/html; charset=utf-8\r\nconnection: close\r\n\r\n{body}"
    )
}
