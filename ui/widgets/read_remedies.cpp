#include "ui/widgets/read_remedies.h"

#include "core/support/text.h"
#include "ui/widgets/encoding_dialog.h"

#include <QMenu>

namespace cawpe {
namespace {

void offerSeparators(Banner* banner, const ReadAgain& again)
{
    auto* menu = new QMenu(banner);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QStringList names = separatorNames();
    for (int index = 0; index < names.size(); ++index) {
        menu->addAction(names[index], banner, [again, index] {
            again([index](ReadOptions& options) { options.separator = Separators[index]; });
        });
    }
    menu->popup(banner->mapToGlobal(banner->rect().bottomRight() - QPoint(menu->sizeHint().width(), 0)));
}

} // namespace

QStringList separatorNames()
{
    return {tr("Commas"), tr("Semicolons"), tr("Tabs"), tr("Bars"), tr("Spaces")};
}

std::vector<Banner::Action> remediesFor(const std::exception_ptr& failure, Banner* banner, const ReadAgain& again)
{
    if (!failure || !again)
        return {};
    const auto turningOn = [&](bool ReadOptions::*flag) {
        return [again, flag] { again([flag](ReadOptions& options) { options.*flag = true; }); };
    };
    try {
        std::rethrow_exception(failure);
    } catch (const EncodingError& error) {
        const auto onChosen = [again](const QString& name) {
            again([&](ReadOptions& options) { options.encoding = name; });
        };
        return {{tr("Choose encoding…"), [=] { askEncoding(banner, error, onChosen); }}};
    } catch (const RaggedLineError&) {
        return {{tr("Skip such lines"), turningOn(&ReadOptions::skipsRaggedLines)},
                {tr("Change separator…"), [=] { offerSeparators(banner, again); }}};
    } catch (const RowWeightsError&) {
        return {{tr("Count every row once"), turningOn(&ReadOptions::ignoresWeights)}};
    } catch (...) {
        return {};
    }
}

} // namespace cawpe
