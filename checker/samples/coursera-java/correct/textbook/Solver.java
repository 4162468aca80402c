import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.PriorityQueue;

/** A* with no closed set. */
public class Solver {
  private final Node end;

  private static final class Node {
    final Board board;
    final Node previous;
    final int moves;
    final int priority;

    Node(Board board, Node previous) {
      this.board = board;
      this.previous = previous;
      moves = previous == null ? 0 : previous.moves + 1;
      priority = moves + board.manhattan();
    }
  }

  /** Solves the board. */
  public Solver(Board initial) {
    if (initial == null) {
      throw new IllegalArgumentException("no board");
    }
    PriorityQueue<Node> queue = start(initial);
    PriorityQueue<Node> twin = start(initial.twin());
    while (!queue.peek().board.isGoal() && !twin.peek().board.isGoal()) {
      expand(queue);
      expand(twin);
    }
    end = queue.peek().board.isGoal() ? queue.peek() : null;
  }

  public boolean isSolvable() {
    return end != null;
  }

  public int moves() {
    return end == null ? -1 : end.moves;
  }

  /** The boards of a shortest solution. */
  public Iterable<Board> solution() {
    Deque<Board> boards = new ArrayDeque<>();
    for (Node node = end; node != null; node = node.previous) {
      boards.push(node.board);
    }
    return end == null ? null : boards;
  }

  private static PriorityQueue<Node> start(Board board) {
    PriorityQueue<Node> queue = new PriorityQueue<>(Comparator.comparingInt(n -> n.priority));
    queue.add(new Node(board, null));
    return queue;
  }

  private static void expand(PriorityQueue<Node> queue) {
    Node node = queue.remove();
    for (Board next : node.board.neighbors()) {
      if (node.previous == null || !next.equals(node.previous.board)) {
        queue.add(new Node(next, node));
      }
    }
  }
}
