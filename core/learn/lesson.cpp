#include "core/learn/lesson.h"

namespace cawpe::lessons {

int Question::rightAnswer(const Facts& facts) const
{
    const auto right = std::ranges::find_if(answers, [&](const Paragraph& answer) {
        return answer.when != Paragraph::When::Always && answer.condition.holds(facts);
    });
    return right == answers.end() ? -1 : int(right - answers.begin());
}

QString narrate(const Passage& passage, const Facts& facts)
{
    QStringList paragraphs;
    bool elseIsBarred = false;
    for (const Paragraph& paragraph : passage) {
        const bool applies = paragraph.when == Paragraph::When::Else ? !elseIsBarred : paragraph.condition.holds(facts);
        if (applies)
            paragraphs << quoteFacts(paragraph.markdown, facts);
        elseIsBarred =
            paragraph.when == Paragraph::When::If && (elseIsBarred || applies || !paragraph.condition.isKnown(facts));
    }
    return paragraphs.join("\n\n");
}

} // namespace cawpe::lessons
