// A solution for both judges, with bugs to plant: solution ecoo|baekjoon [BUG]
#include <algorithm>
#include <iostream>
#include <set>
#include <string>
#include <vector>
using namespace std;
using Board = vector<int>;

int n, best;
string bug;
Board board, shared;

void slide(Board &b, int way) {
  for (int line = 0; line < n - (bug == "last-line"); line++) {
    vector<int> cells, tiles, slid;
    for (int step = 0; step < n; step++) {
      int place = way % 2 ? n - 1 - step : step;
      cells.push_back(way < 2 ? line * n + place : place * n + line);
      if (b[cells.back()]) tiles.push_back(b[cells.back()]);
    }
    for (size_t i = 0; i < tiles.size(); i++) {
      if (bug == "twice" && !slid.empty() && slid.back() == tiles[i]) {
        slid.back() *= 2;
      } else if (bug != "twice" && i + 1 < tiles.size() && tiles[i] == tiles[i + 1]) {
        slid.push_back(2 * tiles[i]);
        if (bug != "uncleared") i++;
      } else {
        slid.push_back(tiles[i]);
      }
    }
    slid.resize(n);
    for (int step = 0; step < n; step++) b[cells[step]] = slid[step];
  }
}

void note(const Board &b) { best = max(best, *max_element(b.begin(), b.end())); }

void depth_first(int moves) {
  note(board);
  if (!moves) return;
  Board own = shared = board;
  for (int way : {2, 1, 3, 0}) {
    slide(board, way);
    depth_first(moves - 1);
    if (bug != "unrestored") board = bug == "shared" ? shared : own;
  }
}

void breadth_first(int moves) {
  int sum = 0;
  for (int tile : board) sum += tile;
  set<Board> seen{board};
  note(board);
  for (vector<Board> level{board}; !level.empty() && moves-- && 2 * best <= sum;) {
    vector<Board> next;
    for (const Board &before : level)
      for (int way = 0; way < 4; way++) {
        Board after = before;
        slide(after, way);
        note(after);
        if (seen.insert(after).second) next.push_back(after);
      }
    level = next;
  }
}

int main(int count, char **words) {
  bool ecoo = string(words[1]) == "ecoo";
  bug = count > 2 ? words[2] : "";
  for (int grid = 0; grid < (ecoo ? 5 : 1); grid++) {
    if (ecoo) n = 4; else cin >> n;
    board.resize(n * n);
    for (int &tile : board) cin >> tile;
    if (bug != "record") best = 0;
    if (ecoo) breadth_first(bug == "shallow" ? 8 : 1 << 30);
    else depth_first(bug == "deep" ? 7 : bug == "shallow" ? 4 : 5);
    cout << (bug == "short" ? (short)best : best) << "\n";
  }
}
