#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int MostVoters = 101;
constexpr int Questions = 40;
/// Enough to show what a column is, and too few to give the answer away.
constexpr int QuestionsBeforeAnswer = 2;

/// Pólya's urn: every voter is right with chance `competence`, and any two have the given correlation.
struct Jury {
    double competence;
    double correlation;

    double nextIsRight(int voted, int right) const
    {
        const double own = 1 - correlation;
        return voted == 0 ? competence : (own * competence + correlation * right) / (own + correlation * voted);
    }

    /// The exact chance of a right majority among 1, 2, ... MostVoters. A coin settles a tie.
    Numbers majorities() const
    {
        Numbers chances;
        Numbers ofCount{1};
        for (int voters = 1; voters <= MostVoters; ++voters) {
            Numbers next(voters + 1);
            for (int right = 0; right < voters; ++right) {
                const double chance = nextIsRight(voters - 1, right);
                next[right] += ofCount[right] * (1 - chance);
                next[right + 1] += ofCount[right] * chance;
            }
            ofCount = next;
            const double tie = voters % 2 == 0 ? ofCount[voters / 2] / 2 : 0;
            chances.push_back(std::accumulate(ofCount.begin() + voters / 2 + 1, ofCount.end(), tie));
        }
        return chances;
    }
};

Chart votesChart(const Jury& jury, int voters, Seed seed, int asked)
{
    Numbers shares;
    for (int question = 0; question < asked; ++question) {
        Rng rng(seed.named("questions").child(question));
        int right = 0;
        for (int voted = 0; voted < voters; ++voted)
            right += int(rng.uniform() < jury.nextIsRight(voted, right));
        shares.push_back(double(right) / voters);
    }
    Points lost; // A question that nobody gets right has no column to colour.
    for (int question = 0; question < asked; ++question) {
        if (shares[question] == 0)
            lost.points.push_back({float(question + 1), 0, {Ink::Bad}, 4});
    }
    const Panel panel{.x = {tr("Question"), Axis::Integer, 0.3, Questions + 0.7},
                      .y = shareAxis(tr("Voters who are right")),
                      .marks = {lost, majorityBars(shares, Ink{Ink::Good}.faded(0.75F), {Ink::Bad}),
                                Rule{false, 0.5, {Ink::Strong}}}};
    const QString who = jury.correlation > 0 ? counted(voters, tr("%1 voter"), tr("%1 voters who think alike"))
                                             : counted(voters, tr("%1 voter"), tr("%1 independent voters"));
    return {fill(tr("%1 questions, %2"), Questions, who),
            fill(tr("Answered rightly: %1 of the %2 asked so far"),
                 std::ranges::count_if(shares, [](double share) { return share > 0.5; }), asked),
            {panel},
            {{tr("The majority is right"), {Ink::Good}}, {tr("It is not"), {Ink::Bad}}}};
}

Line curveOf(const Numbers& majorities, Line line)
{
    for (int voters = 1; voters <= MostVoters; voters += 2) {
        line.x.push_back(voters);
        line.y.push_back(majorities[voters - 1]);
    }
    return line;
}

Scene playJury(DemoContext& context)
{
    const int voters = context.integer("voters");
    const Jury jury{context.number("competence"), context.number("correlation")};
    const Numbers majorities = jury.majorities();
    const Numbers independent = Jury{jury.competence, 0}.majorities();
    const double majority = majorities[voters - 1];

    SceneChart curve{{.title = tr("How often is the majority right?"),
                      .panels = {{.x = {tr("Voters"), Axis::Integer, 0, MostVoters + 2},
                                  .y = shareAxis(tr("Chance of a right majority"))}}}};
    curve.panel().marks = {Line{.name = tr("One voter"),
                                .ink = {Ink::Muted},
                                .x = {1, MostVoters},
                                .y = {jury.competence, jury.competence},
                                .width = 1.5,
                                .dashed = true}};
    if (jury.correlation > 0)
        curve.panel().marks.emplace_back(curveOf(independent, {tr("If independent"), Ink::member(1)}));
    curve.hideWhatFollows();
    curve.panel().marks.emplace_back(
        curveOf(majorities, {.name = tr("The majority"), .ink = {Ink::Accent}, .width = 3}));
    markPoint(curve.panel(), voters, majority, percent(majority), {Ink::Accent});
    curve.drag = dragAlongX("voters");

    int worth = 1;
    while (worth < voters && std::abs(independent[worth - 1] - 0.5) < std::abs(majority - 0.5) - 1e-9)
        worth += 2;
    const SceneChart votes{.chart = votesChart(jury, voters, context.seed(), Questions),
                           .beforeAnswer = votesChart(jury, voters, context.seed(), QuestionsBeforeAnswer)};
    return {{votes, curve},
            {{"majority", Fact::share(majority)},
             {"independent", Fact::share(independent[voters - 1])},
             {"crowd", Fact::share(majorities.back())},
             {"worth", Fact::count(worth)}}};
}

} // namespace

Demo juryDemo()
{
    return {"jury",
            {Control::among("voters", tr("Voters"), 11, evenSteps(1, MostVoters, 2), tr("The size of the committee.")),
             Control::share("competence", tr("Competence"), 0.6, evenSteps(0.3, 0.9, 0.01),
                            tr("How often each voter is right.")),
             Control::among("correlation", tr("Correlation"), 0,
                            {0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1},
                            tr("At 0 the voters err independently. At 1 they all copy the first."))},
            {"votes", "curve"},
            {"majority", "independent", "crowd", "worth"},
            playJury};
}

} // namespace cawpe::lessons
