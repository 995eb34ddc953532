#pragma once

#include <QByteArray>
#include <QString>

namespace cawpe::test {

/// Gives the bytes to a reader as a file, and uses what it read as the product would. A refusal is a right answer.
/// Any other exception is a fault, and passes through.
///
/// The formats that are zip archives also take their parts unpacked, each as a line "--part NAME" and then its bytes,
/// since a changed byte would rarely get past a checksum.
void feedReader(const QString& reader, const QByteArray& bytes);

} // namespace cawpe::test
