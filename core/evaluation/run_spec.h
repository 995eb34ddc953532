#pragma once

#include "core/combiners/fitted_combiner.h"
#include "core/data/prepare.h"
#include "core/evaluation/goal_choice.h"
#include "core/evaluation/prediction_set.h"
#include "core/io/read_table.h"

namespace cawpe {

/// A table and where it came from.
struct Source {
    /// Empty for cells that were pasted or generated.
    QString path;
    ReadOptions options;
    TablePtr table;

    bool operator==(const Source&) const = default;
};

/// A member as the user listed it.
struct MemberChoice {
    Recipe recipe;
    /// An unticked member stays in the list, and keeps its predictions, but has no vote.
    bool ticked = true;
    /// In place of a recipe, the name of predictions that another tool made.
    QString imported;

    bool operator==(const MemberChoice&) const = default;
};

/// What to run on a dataset and how to combine it.
struct Experiment {
    std::vector<MemberChoice> members;
    /// None means defaultProtocol().
    std::optional<Protocol> protocol;
    std::uint64_t seed = 0;
    double alpha = DefaultAlpha;
    Recipe combiner{"cawpe"};
    GoalChoice goal;
    /// The user moved alpha or changed members while looking at test scores, which flatters those scores.
    bool tunedOnTest = false;

    /// Every member, ticked or not, named and coloured by its place, with no predictions yet.
    std::vector<Member> namedMembers() const;
    std::vector<Member> tickedMembers() const;
    CombinerChoice combinerChoice() const
    {
        return {.combiner = combiner, .alpha = alpha, .threshold = goal.threshold};
    }
    bool operator==(const Experiment&) const = default;
};

/// Every choice that a result depends on. It is what is undone, saved and copied as a command.
struct RunSpec {
    Source source;
    /// Has no table unless the user gave a test file.
    Source test;
    Roles roles;
    Experiment experiment;

    /// True if the members are other tools' predictions. There is then no table, and nothing can be refitted.
    bool isImported() const;
    bool hasSameData(const RunSpec& other) const;
    bool hasSamePlan(const RunSpec& other) const;
    bool operator==(const RunSpec&) const = default;
};

/// All ticked, under their shortest recipes.
std::vector<MemberChoice> choicesOf(const std::vector<Recipe>& recipes);
/// The same members, unless there are none, or they were chosen for tables and the data is series or the reverse: then
/// the default preset for that kind of data.
std::vector<MemberChoice> suitedTo(bool isSeries, std::vector<MemberChoice> members);

} // namespace cawpe
