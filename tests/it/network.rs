//! Downloads behind a network's own certificate or proxy, and a server among idle connections.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;

use crate::harness::Project;
use crate::harness::games::PLAYER;

/// Tells whoever asks that the account has no months.
fn answer(mut stream: impl Read + Write) {
    let head = BufReader::new(&mut stream).lines().map_while(Result::ok);
    head.take_while(|line| !line.is_empty()).count();
    let body = "{\"archives\": []}";
    let length = body.len();
    write!(stream, "HTTP/1.1 200 OK\r\nContent-Length: {length}\r\n\r\n{body}").ok();
    stream.flush().ok();
}

#[test]
#[cfg(target_os = "linux")]
fn the_systems_certificates_are_trusted_and_another_is_named_as_the_cause() {
    let [own, other] =
        [(); 2].map(|()| rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap());
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    let config = rustls::ServerConfig::builder_with_provider(
        rustls::crypto::aws_lc_rs::default_provider().into(),
    );
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = std::sync::Arc::new(
        config.with_single_cert(vec![own.cert.der().clone()], key.into()).unwrap(),
    );
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let connection = rustls::ServerConnection::new(config.clone()).unwrap();
            answer(rustls::StreamOwned::new(connection, stream));
        }
    });

    let project = Project::init(&format!("--chesscom {PLAYER}"));
    let fetch = |trusted: String| {
        project.write("../trusted.pem", trusted);
        let mut fetch = project.command();
        fetch.arg("fetch").env("PIRC_CHESSCOM_URL", &url);
        project.run(fetch.env("SSL_CERT_FILE", project.home().join("trusted.pem")))
    };
    assert!(fetch(other.cert.pem()).fails().contains("the secure connection (TLS) failed"));
    fetch(own.cert.pem()).succeeds();
}

#[test]
fn a_socks_proxy_is_used() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("socks5h://{}", listener.local_addr().unwrap());
    let (sender, asked) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut stream, mut bytes) = (listener.accept().unwrap().0, [0; 64]);
        assert!(stream.read(&mut bytes).unwrap() > 0);
        stream.write_all(&[5, 0]).unwrap();
        let length = stream.read(&mut bytes).unwrap();
        sender.send(bytes[..length].to_vec()).unwrap();
        stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
        answer(stream);
    });
    let project = Project::init(&format!("--chesscom {PLAYER}"));
    let mut fetch = project.command();
    // This too is loopback, but no address that is exempt from the proxy.
    fetch.arg("fetch").env("PIRC_CHESSCOM_URL", "http://127.0.0.2:9").env("ALL_PROXY", proxy);
    project.run(&mut fetch).succeeds();
    assert!(asked.recv().unwrap().ends_with(&[0, 9]));
}

#[test]
#[cfg(unix)]
fn more_idle_connections_than_the_server_has_files_are_closed_and_it_goes_on() {
    use std::net::TcpStream;
    use std::time::Duration;

    use crate::harness::Client;

    let project = Project::init("--no-games");
    let mut capped = project.command_in("ulimit -n 100; exec \"$@\"");
    let mut server = project.spawn(capped.args(["serve", "--json", "--port", "0"]));
    let said = server.wait_until(|run| run.stdout.ends_with('\n')).json();
    let url = said["url"].as_str().unwrap();
    let address = url.trim_start_matches("http://").trim_end_matches('/');
    let mut idle: Vec<TcpStream> = (0..99).map(|_| TcpStream::connect(address).unwrap()).collect();
    // One says nothing, one begins a request, and one falls silent after a whole one.
    idle[1].write_all(b"GET / HT").unwrap();
    idle[2].write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    for stream in &mut idle[..3] {
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.read_to_end(&mut Vec::new()).expect("the server closes it");
    }
    Client::new(url.to_owned()).get("users/me").is(200);
}
