#pragma once

#include "core/catalogue/catalogue.h"

#include <QTcpServer>

namespace loewner {

/// Serves one file on the loopback address. The path selects the behaviour: /good, /redirect, /cut (half of
/// the file, unless a range is requested), /stall (the same, without closing the connection),
/// /cut-and-ignore-range (half the first time), /wrong, and otherwise 404.
class FileServer : public QTcpServer {
public:
    FileServer();

    RemoteFile getRemoteFile(const std::string& path) const;

    QByteArray content;
    /// The Range header of each request received.
    QByteArrayList rangeHeaders;

private:
    QByteArray buildResponse(const QByteArray& request);
};

} // namespace loewner
