// The tables of the joint draw, as the host writes them and the device reads them. A sample is a row of 64-bit cells:
// one for each variable, and then some to work in.
#ifndef SLUICE_JOINT_STEPS_H
#define SLUICE_JOINT_STEPS_H

#define NO_CELL 0xFFFFFFFFu

// The first two nodes of every walk.
#define DEAD_END 0u
#define SOLVED 1u

enum node_kind {
  NODE_DRAWS,  // Sets bit `bit` of `cell`, or leaves it
  NODE_READS,  // Follows that bit, of a variable that was drawn before
  NODE_FILLS   // The lowest `bit` bits of `cell` are free, and are all that is left
};

// Its children come before it.
typedef struct {
  unsigned int if_zero, if_one;
  unsigned int cell;
  unsigned short bit, kind;
} walk_node;

typedef struct {
  unsigned int cell;
  unsigned int start_low, start_high;  // Its least value, which a walk adds bits to
  unsigned int size_cell, index;       // It exists if there is no size, or that exceeds the index
} step_member;

enum step_kind {
  STEP_DRAW,    // One of the solutions
  STEP_CYCLE,   // Each of them in turn, for `randc`
  STEP_LIST,    // One for each member
  STEP_DIFFER,  // Fails if two members are equal
  STEP_CHECK    // Fails if the generated check `argument` does
};

// The `argument` of a list.
#define LIST_DISTINCT 1u
#define LIST_ASCENDS 2u
#define LIST_DESCENDS 4u

typedef struct {
  unsigned int kind, argument;
  unsigned int first_member, member_count;
  unsigned int first_node, root;
  unsigned int first_count, limbs;  // Each node's count of solutions is so many words, the lowest first
  unsigned int recounts;            // The counts depend on earlier variables, and are worked out for each sample
  unsigned int group_end;           // The steps up to this one are tried again together
} draw_step;

#endif
