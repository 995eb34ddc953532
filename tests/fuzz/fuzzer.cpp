#include "tests/fuzz/readers.h"

#include <QFileInfo>

namespace {

QString reader;

} // namespace

/// Every target is this program under another name: fuzz_arff feeds the reader "arff".
extern "C" int LLVMFuzzerInitialize(int*, char*** arguments)
{
    reader = QFileInfo(QString::fromLocal8Bit(**arguments)).baseName().section('_', 1);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    cawpe::test::feedReader(reader, QByteArray(data, qsizetype(size)));
    return 0;
}
