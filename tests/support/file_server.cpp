#include "tests/support/file_server.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QTcpSocket>

#include <format>

namespace loewner {

FileServer::FileServer() {
    for (int line = 0; line < 20'000; ++line) {
        content += "word" + QByteArray::number(line) + " 1 2\n";
    }
    // The request must reach this server and no other.
    qputenv("no_proxy", "127.0.0.1");
    listen(QHostAddress::LocalHost);
    connect(this, &QTcpServer::newConnection, this, [this] {
        QTcpSocket* socket = nextPendingConnection();
        connect(socket, &QTcpSocket::readyRead, socket, [this, socket] {
            if (socket->peek(1 << 16).contains("\r\n\r\n")) {
                const QByteArray request = socket->readAll();
                socket->write(buildResponse(request));
                request.contains(" /stall ") ? void() : socket->disconnectFromHost();
            }
        });
    });
}

RemoteFile FileServer::getRemoteFile(const std::string& path) const {
    return {"data.txt", std::format("http://127.0.0.1:{}{}", serverPort(), path),
            static_cast<std::uint64_t>(content.size()),
            QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex().toStdString()};
}

QByteArray FileServer::buildResponse(const QByteArray& request) {
    const QByteArray path = request.split(' ').value(1);
    rangeHeaders << QRegularExpression(R"([Rr]ange: bytes=(\d+)-)")
                        .match(QString::fromLatin1(request))
                        .captured(1)
                        .toLatin1();
    const qsizetype offset = path == "/cut-and-ignore-range" ? 0 : rangeHeaders.back().toLongLong();
    const auto formatResponse = [](const QByteArray& status, const QByteArray& body) -> QByteArray {
        return "HTTP/1.1 " + status +
               "\r\nConnection: close\r\nContent-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" +
               body;
    };
    if (path == "/redirect") {
        return formatResponse("302 Found\r\nLocation: /good", "moved");
    }
    if (path == "/wrong") {
        return formatResponse("200 OK", content.toUpper());
    }
    const bool isTruncated = path.startsWith("/cut") || path == "/stall";
    if (path != "/good" && !isTruncated) {
        return formatResponse("404 Not Found", "<html>");
    }
    const QByteArray response =
        formatResponse(offset > 0 ? "206 Partial Content" : "200 OK", content.mid(offset));
    return isTruncated && rangeHeaders.back().isEmpty() ? response.left(response.size() / 2) : response;
}

} // namespace loewner
